# What compiling the helper takes on Windows, where there may be no developer prompt and there is no POSIX shell.
include_guard(GLOBAL)

# Completes the list of compilers' names, and gives PATH's folders.
function(_accel_windows_compilers names_variable folders_output)
  string(REPLACE "\"" "" folders "$ENV{PATH}")
  string(REPLACE "\\" "/" folders "${folders}")
  list(FILTER folders INCLUDE REGEX "^([A-Za-z]:)?/")

  set(installed "")
  set(x86 "ProgramFiles(x86)")
  execute_process(
    COMMAND
      "$ENV{${x86}}/Microsoft Visual Studio/Installer/vswhere.exe" -prerelease -products * -sort -utf8 -property
      installationPath
    OUTPUT_VARIABLE instances
    ERROR_QUIET
    ENCODING UTF-8
    TIMEOUT 60
  )
  string(REPLACE "\\" "/" instances "${instances}")
  string(REGEX MATCHALL "[^\r\n]+" instances "${instances}")
  foreach(instance IN LISTS instances)
    set(default "${instance}/VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt")
    if(EXISTS "${default}")
      file(STRINGS "${default}" version LIMIT_COUNT 1 REGEX "^[0-9.]+$")
      list(APPEND installed "${instance}/VC/Tools/MSVC/${version}/bin/Hostx64/x64/cl.exe")
    endif()
  endforeach()

  # Visual Studio comes first, so that the helper is compiled once, in a developer prompt or outside one.
  string(REPLACE "\\" "/" names "${${names_variable}}")
  list(INSERT names 1 ${installed} cl clang-cl)
  list(TRANSFORM names REPLACE "\\.[Ee][Xx][Ee]$" "")
  list(TRANSFORM names APPEND .exe)
  set(${names_variable} "${names}" PARENT_SCOPE)
  set(${folders_output} "${folders}" PARENT_SCOPE)
endfunction()

# Both of these are the user's own, by the rights that Windows gives a profile. The helper has the same rule.
function(_accel_windows_folder output place key)
  set(folder "")
  if(NOT place STREQUAL "cache")
    set(folder "$ENV{TEMP}/accel-toolchain/${key}")
  elseif(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
    set(folder "$ENV{XDG_CACHE_HOME}/accel-toolchain/${key}")
  elseif(IS_ABSOLUTE "$ENV{LOCALAPPDATA}")
    set(folder "$ENV{LOCALAPPDATA}/accel-toolchain/cache/${key}")
  endif()
  string(REPLACE "\\" "/" folder "${folder}")
  set(${output} "${folder}" PARENT_SCOPE)
endfunction()

function(_accel_is_like_cl output compiler)
  string(TOLOWER "${compiler}" compiler)
  string(REGEX MATCH "/(clang-)?cl\\.exe$" name "${compiler}")
  set(${output} "${name}" PARENT_SCOPE)
endfunction()

function(_accel_cl_options output)
  set(
    ${output}
    /nologo
    /std:c++17
    /EHsc
    /MT
    /Od
    /w
    /utf-8
    /permissive-
    /bigobj
    PARENT_SCOPE
  )
endfunction()

# cl finds its headers and libraries through these alone, and takes the consumer's flags from the others.
macro(_accel_enter_toolset compiler)
  _accel_is_like_cl(is_like_cl "${compiler}")
  set(toolset_variables "")
  if(is_like_cl)
    set(
      toolset_variables
      INCLUDE
      LIB
      CL
      _CL_
      LINK
      _LINK_
    )
  endif()
  foreach(name IN LISTS toolset_variables)
    set(before_${name} "$ENV{${name}}")
  endforeach()
  if(is_like_cl)
    _accel_set_toolset_variables("${compiler}")
  endif()
endmacro()

macro(_accel_leave_toolset)
  foreach(name IN LISTS toolset_variables)
    set(ENV{${name}} "${before_${name}}")
  endforeach()
endmacro()

function(_accel_set_toolset_variables compiler)
  foreach(name IN ITEMS CL _CL_ LINK _LINK_)
    unset(ENV{${name}})
  endforeach()
  # clang-cl finds Visual Studio by itself.
  if(NOT compiler MATCHES "^(.*/VC)/Tools/MSVC/([0-9.]+)/bin/[^/]+/(x64|x86|arm64)/[^/]+$")
    return()
  endif()
  string(FIND "$ENV{INCLUDE}" "\\${CMAKE_MATCH_2}\\" own_headers)
  if(own_headers GREATER_EQUAL 0 AND "$ENV{VSCMD_ARG_TGT_ARCH}" STREQUAL CMAKE_MATCH_3)
    return()
  endif()
  # From its own folder, so that cmd is given nothing that needs quotes.
  execute_process(
    COMMAND cmd /d /c ".\\vcvarsall.bat ${CMAKE_MATCH_3} -vcvars_ver=${CMAKE_MATCH_2} >nul && set"
    WORKING_DIRECTORY "${CMAKE_MATCH_1}/Auxiliary/Build"
    OUTPUT_VARIABLE variables
    ERROR_QUIET
    ENCODING AUTO
    TIMEOUT 120
  )
  foreach(name IN ITEMS INCLUDE LIB)
    if("\n${variables}" MATCHES "\n${name}=([^\r\n]*)")
      set(ENV{${name}} "${CMAKE_MATCH_1}")
    endif()
  endforeach()
endfunction()
