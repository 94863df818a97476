# Tests of ChaCha and SPEEDY.
