include_guard(GLOBAL)

# accel_enable_language()
#
# Enables CUDA or HIP, whichever the backend uses, and nothing for any other backend.
# A macro, because a language must be enabled at the caller's scope.
macro(accel_enable_language)
  _accel_require_found(accel_enable_language)
  if(AccelToolchain_LANGUAGE)
    enable_language(${AccelToolchain_LANGUAGE})
  endif()
endmacro()
