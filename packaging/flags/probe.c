/*
 * Some flags restrict what Arm assembly may do, and no macro announces them. A parent build can
 * give them in many ways, and not all can be looked up. So this file is compiled as the library is,
 * with -frecord-gcc-switches, and the flags are read back from its object. switches.txt says which
 * switch of perm/config.h each one sets.
 */
typedef int aglar_flags_probe;
