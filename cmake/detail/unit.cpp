// Compiled once for each unit of the helper, whose sources compile_units.cmake includes from the command line.
