# As SDKs write them: the CPU is named to C, and nothing is said of assembly.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=$ENV{CPU} -mthumb")
set(CMAKE_EXE_LINKER_FLAGS_INIT "--specs=rdimon.specs -Wl,--gc-sections,--fatal-warnings")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
