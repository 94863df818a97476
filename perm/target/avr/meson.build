library_sources += files('../../gimli/avr.S', '../../gimli/avr_small.S', '../../sparkle/avr.S', 'tables.c')
