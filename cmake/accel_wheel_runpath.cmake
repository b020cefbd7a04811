include_guard(GLOBAL)

# accel_wheel_runpath(<target> DESTINATION <folder>)
#
# Lets a target that is installed into that folder of a wheel find the runtime, and each needed library, in the vendor's
# own wheels.
function(accel_wheel_runpath target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION" "")
  _accel_require_found(accel_wheel_runpath)
  if(
    NOT TARGET "${target}"
    OR NOT DEFINED arg_DESTINATION
    OR IS_ABSOLUTE "${arg_DESTINATION}"
    OR DEFINED arg_UNPARSED_ARGUMENTS
  )
    message(FATAL_ERROR "Usage: accel_wheel_runpath(<target> DESTINATION <folder in the wheel>), got: ${ARGV}")
  endif()
  _accel_ask(folders package-requirements --folders "--from=${_accel_version_folder}")
  string(REGEX MATCHALL "[^\r\n]+" folders "${folders}")
  foreach(folder IN LISTS folders)
    file(RELATIVE_PATH path "/site/${arg_DESTINATION}" "/site/${folder}")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${path}")
  endforeach()
endfunction()
