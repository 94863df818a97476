# Stands in for a project on the Pico SDK. CC names the compiler, and CFLAGS the processor.
cmake_minimum_required(VERSION 3.16)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_SYSTEM_NAME PICO)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE Release)
project(firmware C ASM)

add_subdirectory(${FOLDER} aglar)
add_library(main STATIC ../every_algorithm.c)
target_link_libraries(main PRIVATE aglar::aglar)
