if get_option('benchmarks').disabled() or not add_languages('cpp', native: false, required: get_option('benchmarks'))
  subdir_done()
endif
google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if not google_benchmark.found()
  subdir_done()
endif

# A cross build may lack the peers.
peers_required = get_option('benchmarks').enabled() and not meson.is_cross_build()
bench_sources = files('../examples/packets/gateway.c', 'gateway.cc', 'library.cc')
bench_dependencies = [aglar_dep, google_benchmark, dependency('threads'), cc.find_library('dl', required: false)]
foreach package, source : {'libsodium': 'peers_sodium.cc', 'libcrypto': 'peers_openssl.cc'}
  peer = dependency(package, method: library_lookup, required: peers_required)
  if peer.found()
    bench_sources += files(source)
    bench_dependencies += peer
  endif
endforeach

# Only x86-64 has this one.
ipsec_mb = cc.find_library('IPSec_MB', has_headers: 'intel-ipsec-mb.h', required: false)
if ipsec_mb.found()
  bench_sources += files('peers_ipsec_mb.cc')
  bench_dependencies += ipsec_mb
endif

executable('aglar-bench', bench_sources, dependencies: bench_dependencies)
