# Writes python_programs.h, in which each python/NAME.py is the string NAME_py.
#
#   cmake -DFOLDER=<where to write it> -P embed_python.cmake

string(REGEX REPLACE "([][*?])" "[\\1]" here "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB names RELATIVE "${CMAKE_CURRENT_LIST_DIR}/python" "${here}/python/*.py")
set(header "#pragma once\n")
foreach(name IN LISTS names)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/python/${name}" program)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(APPEND header "constexpr const char* ${name} = R\"python(${program})python\";\n")
endforeach()
file(WRITE "${FOLDER}/python_programs.h" "${header}")
