# The steps of a function that repeats ${template}.in, from its own folder, to make specific procedures.
#
# The template's lines above the first blank one declare them, and go to ${template}_names.inc; the others define them,
# and go to ${template}.inc.

macro(read_template)
  set(file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${template}.in)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(FIND "${text}" "\n\n" gap)
  string(SUBSTRING "${text}" 0 ${gap} declaration)
  string(SUBSTRING "${text}" ${gap} -1 definition)
  set(names "")
  set(procedures "")
endmacro()

macro(add_specific)
  string(CONFIGURE "${declaration}\n" name @ONLY)
  string(CONFIGURE "${definition}" procedure @ONLY)
  string(APPEND names "${name}")
  string(APPEND procedures "${procedure}")
endmacro()

macro(write_specifics)
  file(CONFIGURE OUTPUT ${template}_names.inc CONTENT "${names}" @ONLY)
  file(CONFIGURE OUTPUT ${template}.inc CONTENT "${procedures}" @ONLY)
endmacro()
