# CMake reads this each time that it enables the backend's language, after the project has had its say.
# A trial compile reads it too, and has no such command.
if(COMMAND _accel_fill_in_architectures)
  _accel_fill_in_architectures()
  if(_accel_users_rules)
    include("${_accel_users_rules}")
  endif()
endif()
