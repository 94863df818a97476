/*
 * Which back ends this build holds. It follows from the compiler's own macros, so the
 * sources need no flags. Assembly includes this file too.
 *
 * Switches:  AGLAR_PORTABLE  only the `c` back end
 *            AGLAR_SMALL     the least flash instead of the fewest cycles
 *
 * A target's config.h defines AGLAR_HAVE_<BACK END> for its sources to test, and overrides
 * the defaults at the end of this file.
 */
#ifndef AGLAR_PERM_CONFIG_H
#define AGLAR_PERM_CONFIG_H

#if defined(AGLAR_PORTABLE) || !defined(__GNUC__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
/* The defaults serve. */
#elif defined(__x86_64__) || defined(__i386__)
#include "perm/target/x86/config.h"
#elif defined(__aarch64__)
#include "perm/target/aarch64/config.h"
#elif defined(__arm__) && __ARM_ARCH_ISA_THUMB == 2 && __ARM_ARCH_PROFILE == 'A'
#include "perm/target/armv7a/config.h"
#elif defined(__arm__) && __ARM_ARCH_ISA_THUMB == 2
#include "perm/target/thumb2/config.h"
#elif defined(__arm__) && __ARM_ARCH_PROFILE == 'M'
#include "perm/target/thumb1/config.h"
#elif defined(__AVR__)
#include "perm/target/avr/config.h"
#endif

/* A permutation's back ends, fastest on one state first. The last runs on every CPU. */
#ifndef AGLAR_SPARKLE_BACKENDS
#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, c)
#endif
#ifndef AGLAR_GIMLI_BACKENDS
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, c)
#endif

/* 1 if the target defines aglar_cpu_detect; 0 if every back end listed always runs. */
#ifndef AGLAR_DETECT_CPU
#define AGLAR_DETECT_CPU 0
#endif

/* The most lanes that any back end listed has. */
#ifndef AGLAR_MAX_LANES
#define AGLAR_MAX_LANES 1
#endif

/* 1 if the only back end defines the names of <aglar/perm.h> itself, which saves a jump. */
#ifndef AGLAR_SPARKLE_IS_PUBLIC
#define AGLAR_SPARKLE_IS_PUBLIC 0
#endif
#ifndef AGLAR_GIMLI_IS_PUBLIC
#define AGLAR_GIMLI_IS_PUBLIC 0
#endif

#endif
