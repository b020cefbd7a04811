# Kernels of a backend for which CMake has no language are compiled by custom commands, whose words the helper gives.
include_guard(GLOBAL)

# What the target's own C++ sources get, apart from options that are meant for another compiler.
function(_accel_kernel_flags output target)
  # -I for the system's folder would break the standard library's #include_next.
  set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include/?$>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<FILTER:$<TARGET_PROPERTY:${target},CXX_STANDARD>,INCLUDE,^2>")
  separate_arguments(
    users
    NATIVE_COMMAND
    "$ENV{${_accel_kernel_language}FLAGS} ${CMAKE_${_accel_kernel_language}_FLAGS}"
  )
  set(
    ${output}
    "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
    "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
    "$<$<BOOL:${standard}>:-std=c++${standard}>"
    "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
    "$<IF:$<CONFIG:Debug>,-O0,-O2>"
    "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-DNDEBUG>"
    ${users}
    PARENT_SCOPE
  )
endfunction()

function(_accel_compile_kernels target architecture_flags)
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
    message(FATAL_ERROR "${_accel_kernel_language} kernels need a program or a library, and ${target} is an ${type}.")
  endif()
  string(SHA1 call "${ARGN}")
  string(SUBSTRING "${call}" 0 8 call)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/accel-kernels/${target}-${call}")
  file(MAKE_DIRECTORY "${folder}")
  _accel_kernel_flags(flags ${target})

  set(objects "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    list(LENGTH objects number)
    set(object "${folder}/${number}-${name}.o")
    get_property(own SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    add_custom_command(
      OUTPUT "${object}"
      COMMAND
        ${_accel_kernel_compiler} ${architecture_flags} ${flags} ${own} -MD -MF "${object}.d" ${_accel_kernel_compile}
        "${source}" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMENT "Building ${_accel_kernel_language} object ${name}.o"
      COMMAND_EXPAND_LISTS
      VERBATIM
    )
    list(APPEND objects "${object}")
  endforeach()

  # Nothing refers to the device code's object, so a linker would leave it out of a static library. They become one.
  add_custom_command(
    OUTPUT "${folder}/kernels.o"
    COMMAND ${_accel_kernel_compiler} ${architecture_flags} ${_accel_kernel_link} ${objects} -o "${folder}/device.o"
    COMMAND "${CMAKE_LINKER}" -r ${objects} "${folder}/device.o" -o "${folder}/kernels.o"
    DEPENDS ${objects}
    BYPRODUCTS "${folder}/device.o"
    COMMENT "Linking ${_accel_kernel_language} device code of ${target}"
    VERBATIM
  )
  target_sources(${target} PRIVATE "${folder}/kernels.o")
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  # As properties, which suit either signature of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "${_accel_runtime_library}")
  if(type STREQUAL "STATIC_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${_accel_runtime_library}")
  endif()
endfunction()
