# Read by ctest, not by CMake: asks the helper what each test of one folder gets on this machine.

set(count 0)
set(all_needs "")
function(plan_test name needs)
  set(name_${count} "${name}" PARENT_SCOPE)
  set(all_needs ${all_needs} "${needs}" PARENT_SCOPE)
  math(EXPR count "${count} + 1")
  set(count ${count} PARENT_SCOPE)
endfunction()
include("${CMAKE_CURRENT_LIST_DIR}/tests.cmake")

set(resources "${CMAKE_CURRENT_LIST_DIR}/resources.json")
execute_process(
  COMMAND "${helper}" plan-tests "--out=${resources}" ${all_needs}
  OUTPUT_VARIABLE plan
  ERROR_VARIABLE problem
  RESULT_VARIABLE status
)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "AccelToolchain cannot share out the devices (${status}): ${problem}")
endif()

string(REGEX MATCHALL "[^\n]+" plan "${plan}")
set(index 0)
foreach(groups IN LISTS plan)
  if(NOT groups MATCHES "^none$")
    set_tests_properties("${name_${index}}" PROPERTIES RESOURCE_GROUPS "${groups}")
    set(CTEST_RESOURCE_SPEC_FILE "${resources}")
  endif()
  math(EXPR index "${index} + 1")
endforeach()
