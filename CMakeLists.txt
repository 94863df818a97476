# The library alone, as aglar::aglar, for add_subdirectory and FetchContent.
# Meson builds the command and the tests, and installs.
cmake_minimum_required(VERSION 3.16...3.31)
file(STRINGS lib/include/aglar/base.h version REGEX "define AGLAR_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(aglar VERSION ${version} LANGUAGES C)

include(CheckCCompilerFlag)

if(NOT DEFINED AGLAR_PROFILE)
  set(AGLAR_PROFILE fast CACHE STRING "Fewest cycles (fast), or least flash (small)")
  set_property(CACHE AGLAR_PROFILE PROPERTY STRINGS fast small)
endif()
if(NOT AGLAR_PROFILE MATCHES "^(fast|small)$")
  message(FATAL_ERROR "AGLAR_PROFILE is fast or small, not '${AGLAR_PROFILE}'")
endif()
option(AGLAR_PORTABLE "Build only the c back end" OFF)

# A source for another CPU compiles to nothing: perm/config.h decides.
file(GLOB lib_sources CONFIGURE_DEPENDS lib/*.c)
file(GLOB_RECURSE c_sources CONFIGURE_DEPENDS modes/*.c perm/*.c)
file(GLOB_RECURSE assembly_sources CONFIGURE_DEPENDS perm/*.S)

add_library(aglar STATIC ${lib_sources} ${c_sources})
add_library(aglar::aglar ALIAS aglar)
target_include_directories(aglar BEFORE PRIVATE . lib/include INTERFACE lib/include)
set_target_properties(aglar PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
# An empty AGLAR_API keeps our names out of what a parent's shared library exports.
target_compile_definitions(aglar PRIVATE AGLAR_API=)
if(AGLAR_PROFILE STREQUAL small)
  target_compile_definitions(aglar PRIVATE AGLAR_SMALL)
endif()

if(AGLAR_PORTABLE OR MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  target_compile_definitions(aglar PRIVATE AGLAR_PORTABLE)
else()
  # Through the C compiler with C's flags, since many toolchain files give -mcpu to C alone.
  target_sources(aglar PRIVATE ${assembly_sources})
  set_source_files_properties(${assembly_sources} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-xassembler-with-cpp")
endif()

# No macro announces these Arm flags to the assembly. They can come by any of these ways.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(given "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
separate_arguments(given NATIVE_COMMAND "${given}")
list(FILTER given INCLUDE REGEX "^-[fm][a-z0-9-]+$")
string(APPEND given ";$<TARGET_PROPERTY:COMPILE_OPTIONS>")
target_compile_definitions(aglar PRIVATE
  "$<$<IN_LIST:-ffixed-r9,${given}>:AGLAR_FIXED_R9>"
  "$<$<OR:$<IN_LIST:-mpure-code,${given}>,$<IN_LIST:-mexecute-only,${given}>>:AGLAR_PURE_CODE>")

# Even in a debug build: unoptimised, the ciphers are ten times slower and leave secrets on the stack.
if(AGLAR_PROFILE STREQUAL small)
  set(flags -Os)
else()
  set(flags -O2)
endif()
# The Meson build says why each of these is wanted.
list(APPEND flags -ffreestanding -ffunction-sections -fdata-sections)
if(UNIX)
  set_target_properties(aglar PROPERTIES POSITION_INDEPENDENT_CODE ON)
  list(APPEND flags -fno-plt)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Generic AND AGLAR_PROFILE STREQUAL small
   AND NOT given MATCHES -fno-omit-frame-pointer)
  list(APPEND flags -fomit-frame-pointer)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
  list(APPEND flags -ffixed-x18)
endif()
if((WIN32 OR CYGWIN) AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND flags -Wa,-muse-unaligned-vector-move)
endif()

# Bare metal may not be able to link a test program.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_REQUIRED_QUIET ON)
foreach(flag IN LISTS flags)
  string(MAKE_C_IDENTIFIER "AGLAR_TAKES${flag}" takes_flag)
  check_c_compiler_flag(${flag} ${takes_flag})
  if(${takes_flag})
    target_compile_options(aglar PRIVATE ${flag})
  endif()
endforeach()
if(AGLAR_TAKES_Wa__muse_unaligned_vector_move)
  target_compile_definitions(aglar PRIVATE AGLAR_UNALIGNED_VECTOR_MOVES)
endif()
