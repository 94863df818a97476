# ESP-IDF's first pass runs a component's CMakeLists.txt as a script, up to its registration.
macro(idf_component_register)
  set(registered ON)
  return()
endmacro()
include(${COMPONENT_DIR}/CMakeLists.txt)
if(NOT registered)
  message(FATAL_ERROR "The component did not register")
endif()
