# Stands in for ESP-IDF's build system, with COMPONENT_DIR as its one component. CC names the
# compiler, and CFLAGS the processor.
cmake_minimum_required(VERSION 3.16)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(firmware C)
set(ESP_PLATFORM 1)

execute_process(
  COMMAND ${CMAKE_COMMAND} -DESP_PLATFORM=1 -DCOMPONENT_DIR=${COMPONENT_DIR}
          -P ${CMAKE_CURRENT_LIST_DIR}/requirements.cmake
  COMMAND_ERROR_IS_FATAL ANY)

function(idf_component_register)
  cmake_parse_arguments(given "" "" "SRCS;INCLUDE_DIRS" ${ARGN})
  add_compile_options(-Og -std=gnu17 -Wall -Werror=all -Wextra -gdwarf-4 -ggdb -fno-jump-tables -D_GNU_SOURCE)
  add_library(__idf_aglar STATIC ${given_SRCS})
  target_include_directories(__idf_aglar PUBLIC ${given_INCLUDE_DIRS})
  set_target_properties(__idf_aglar PROPERTIES OUTPUT_NAME aglar)
  add_library(idf::aglar ALIAS __idf_aglar)
  set(COMPONENT_LIB __idf_aglar PARENT_SCOPE)
endfunction()
add_subdirectory(${COMPONENT_DIR} aglar)

add_library(main STATIC ../every_algorithm.c)
target_link_libraries(main PRIVATE idf::aglar)
