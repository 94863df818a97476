#include "cli/main/commands.h"

extern const cli_command cli_keygen_command;
extern const cli_command cli_encrypt_command;
extern const cli_command cli_decrypt_command;
extern const cli_command cli_verify_command;
extern const cli_command cli_rekey_command;
extern const cli_command cli_aead_encrypt_command;
extern const cli_command cli_aead_decrypt_command;
extern const cli_command cli_hash_command;
extern const cli_command cli_info_command;
extern const cli_command cli_kat_verify_command;
extern const cli_command cli_kat_generate_command;
extern const cli_command cli_kat_answer_command;
extern const cli_command cli_kat_trace_command;
extern const cli_command cli_speed_command;

const cli_command cli_overview = {
    .name = "",
    .summary = "encrypt and hash files with Schwaemm, Esch, Gimli and Ascon",
    .usage = "COMMAND [OPTION...] [ARGUMENT...]\nCOMMAND --help\n--version",
    .description = "Aglar encrypts, decrypts and hashes files and pipes of any size, with the "
                   "authenticated ciphers and hashes of the SPARKLE, Gimli and Ascon families.",
    .notes = "Options follow the command, before or after its arguments, and -- ends them. One "
             "that takes a value may be given only once, except for keys and recipients. A file "
             "named - is standard input or output. Names of algorithms and back ends may be in "
             "any letter case. A size may end in K, M, G or T, which are powers of 1024.\n"
             "Long work shows a progress bar if standard error is a terminal. A closed pipe ends "
             "the program quietly, by SIGPIPE.",
    .examples =
        (const cli_example[]){
            {"Make a key", "aglar keygen -o my.key"},
            {"Encrypt a file", "aglar encrypt -k my.key -o notes.aglar notes.txt"},
            {"Decrypt it", "aglar decrypt -k my.key notes.aglar"},
            {"Record the digests of some files", "aglar hash *.iso > SUMS"},
            {0},
        },
};

const cli_command *cli_command_at(size_t index)
{
    static const cli_command *const commands[] = {
        &cli_keygen_command,       &cli_encrypt_command,      &cli_decrypt_command,
        &cli_verify_command,       &cli_rekey_command,        &cli_aead_encrypt_command,
        &cli_aead_decrypt_command, &cli_hash_command,         &cli_info_command,
        &cli_kat_verify_command,   &cli_kat_generate_command, &cli_kat_answer_command,
        &cli_kat_trace_command,    &cli_speed_command,
    };

    return index < sizeof commands / sizeof commands[0] ? commands[index] : NULL;
}
