/* aglar hash: its options, and which of them go together. */
#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/crypt/credentials.h"
#include "cli/hash/actions.h"

enum {
    ALGORITHM = 1,
    LENGTH,
    CHECK,
    SEAL,
    /* Only to make a list. */
    RECURSIVE,
    TAG,
    ZERO,
    BINARY,
    TEXT,
    /* Only with -c. */
    IGNORE_MISSING,
    QUIET,
    STATUS,
    STRICT,
    WARN
};

#define DEFAULT_HASH "esch256"
#define DEFAULT_MAC "xoesch256"

static const char *const own_hashes[] = {HASH_TREE_NAME, NULL};

static bool is_given(const cli_arguments *arguments, int id)
{
    return cli_given(arguments, id) != NULL;
}

/* Of options that undo each other, the one given last; 0 if none is. */
static int last_of(const cli_arguments *arguments, int first, int second, int third)
{
    for (size_t i = arguments->option_count; i-- > 0;) {
        const int id = arguments->options[i].option->id;
        if (id == first || id == second || id == third) {
            return id;
        }
    }
    return 0;
}

static int check_combination(const cli_arguments *arguments)
{
    const bool is_checking = is_given(arguments, CHECK);

    for (size_t i = 0; i < arguments->option_count; i++) {
        const cli_option *option = arguments->options[i].option;
        if (is_checking && option->id >= RECURSIVE && option->id <= TEXT) {
            return cli_usage_error("the --%s option is meaningless when verifying checksums",
                                   option->name);
        }
        if (is_given(arguments, SEAL) &&
            (option->id == CHECK || (option->id >= RECURSIVE && option->id <= TEXT))) {
            return cli_usage_error("the --%s option is meaningless when sealing a list",
                                   option->name);
        }
        if (!is_checking && option->id >= IGNORE_MISSING && option->id <= WARN) {
            return cli_usage_error("the --%s option is meaningful only when verifying checksums",
                                   option->name);
        }
        if ((option->id == SEAL || option->id == OPTION_KEY_PASSPHRASE_FILE) &&
            !is_given(arguments, OPTION_OPEN_KEY)) {
            return cli_usage_error("--%s needs a key file, which -k names", option->name);
        }
    }
    if (is_given(arguments, TAG) && last_of(arguments, TAG, BINARY, TEXT) == TEXT) {
        return cli_usage_error("--tag does not support --text mode");
    }
    return CLI_OK;
}

/* These fill `methods` and pick one of them; or print a usage error and return NULL. */

static const hash_method *choose_mac(const cli_arguments *arguments, hash_methods *methods,
                                     const uint8_t *key)
{
    const cli_given_option *length_option = cli_given(arguments, LENGTH);
    const char *name =
        cli_find_name(CLI_HASH, own_hashes, cli_value(arguments, ALGORITHM, DEFAULT_MAC));
    uint64_t length = HASH_MAC_SIZE;

    if (name == NULL ||
        (length_option != NULL && !cli_option_size(length_option, AGLAR_MAC_MIN_TAG_SIZE,
                                                   AGLAR_MAC_MAX_TAG_SIZE, &length))) {
        return NULL;
    }
    hash_methods_init(methods, arguments->backend, 0);
    hash_methods_make_macs(methods, key, (size_t)length);
    const hash_method *method = hash_methods_find(methods, name);
    if (method == NULL) {
        cli_usage_error("%s makes no MAC; -k needs an XOF, such as -a " DEFAULT_MAC, name);
    }
    return method;
}

static const hash_method *choose_hash(const cli_arguments *arguments, hash_methods *methods)
{
    const cli_given_option *length_option = cli_given(arguments, LENGTH);
    const bool is_checking = is_given(arguments, CHECK);
    const char *name = cli_value(arguments, ALGORITHM, DEFAULT_HASH);
    uint64_t length = 0;

    if (length_option != NULL &&
        !cli_option_size(length_option, 1, is_checking ? LIST_MAX_DIGEST : 1ULL << 40, &length)) {
        return NULL;
    }
    hash_methods_init(methods, arguments->backend, length);
    const hash_method *method = hash_methods_find(methods, name);
    if (method == NULL) {
        cli_unknown_name(CLI_HASH, own_hashes, name);
        return NULL;
    }
    const bool tags_may_need_it = is_checking && !is_given(arguments, ALGORITHM);
    if (length != 0 && length != method->digest_size && !tags_may_need_it) {
        cli_usage_error("%s always gives %u bytes; -l needs an XOF, such as -a " DEFAULT_MAC,
                        method->name, (unsigned)method->digest_size);
        return NULL;
    }
    return method;
}

static check_voice chosen_voice(const cli_arguments *arguments)
{
    switch (last_of(arguments, STATUS, QUIET, WARN)) {
    case STATUS:
        return CHECK_STATUS;
    case QUIET:
        return CHECK_QUIET;
    case WARN:
        return CHECK_WARN;
    default:
        return CHECK_NORMAL;
    }
}

static int run_method(const cli_arguments *arguments, const hash_methods *methods,
                      const hash_method *method)
{
    static const char *const only_stdin[] = {"-"};
    const bool has_operands = arguments->operand_count > 0;
    const hash_settings settings = {
        .names = has_operands ? arguments->operands : only_stdin,
        .name_count = has_operands ? arguments->operand_count : 1,
        .rules = {methods, method, .any_tag = !is_given(arguments, ALGORITHM)},
        .threads = arguments->threads,
        .style.is_tagged = is_given(arguments, TAG),
        .style.is_binary = last_of(arguments, TAG, BINARY, TEXT) == BINARY,
        .style.ends_with_zero = is_given(arguments, ZERO),
        .is_recursive = is_given(arguments, RECURSIVE),
        .voice = chosen_voice(arguments),
        .is_strict = is_given(arguments, STRICT) || method->key != NULL,
        .ignores_missing = is_given(arguments, IGNORE_MISSING),
    };

    if (is_given(arguments, SEAL)) {
        return hash_seal_lists(&settings);
    }
    return is_given(arguments, CHECK) ? hash_check_lists(&settings) : hash_make_list(&settings);
}

static int run_hash(const cli_arguments *arguments)
{
    const bool is_keyed = is_given(arguments, OPTION_OPEN_KEY);
    uint8_t key[HASH_KEY_SIZE];
    hash_methods methods;

    if (check_combination(arguments) != CLI_OK) {
        return CLI_USAGE;
    }
    const hash_method *method =
        is_keyed ? choose_mac(arguments, &methods, key) : choose_hash(arguments, &methods);
    if (method == NULL) {
        return CLI_USAGE;
    }
    if (!method->is_available) {
        return cli_refuse_backend(arguments->backend, method->name);
    }
    int status = is_keyed ? load_secret_key(key, arguments) : CLI_OK;
    if (status == CLI_OK) {
        status = run_method(arguments, &methods, method);
    }
    aglar_wipe(key, sizeof key);
    return status;
}

static const cli_option options[] = {
    {ALGORITHM, 'a', "algorithm", "HASH",
     "the hash (default " DEFAULT_HASH ", or with -k " DEFAULT_MAC "); see aglar info",
     .kind = CLI_HASH, .more_names = own_hashes},
    {LENGTH, 'l', "length", "BYTES",
     .help = "the length of an XOF's digest, or of a MAC (8 to 64, by default 32)"},
    {OPTION_OPEN_KEY, 'k', "key", "KEYFILE", "print or check MACs under the key in this file",
     .kind = CLI_FILE},
    KEY_PASSPHRASE_OPTION,
    {CHECK, 'c', "check", .help = "read checksum lists, and verify the files that they name"},
    {SEAL, 0, "seal", .help = "with -k, print lists that you trust again, under a new seal"},
    {RECURSIVE, 'r', "recursive", .help = "hash the regular files below folders, sorted by path"},
    {TAG, 0, "tag", .help = "name the hash in each line, as in ESCH256 (name) = digest"},
    {ZERO, 'z', "zero", .help = "end each line with NUL, and do not escape names"},
    {BINARY, 'b', "binary", .help = "put a * before each name; files are read the same"},
    {TEXT, 't', "text", .help = "put a space before each name (the default)"},
    {IGNORE_MISSING, 0, "ignore-missing", .help = "with -c, pass over files that do not exist"},
    {QUIET, 0, "quiet", .help = "with -c, print no line for a file that is OK"},
    {STATUS, 0, "status", .help = "with -c, print no verdicts; the exit status tells"},
    {STRICT, 0, "strict", .help = "with -c, fail if a line is improperly formatted"},
    {WARN, 'w', "warn", .help = "with -c, point out each improperly formatted line"},
    {CLI_OPTION_VERSION, 0, "version", NULL, "show the version", CLI_TEXT, NULL},
    {0},
};

static const cli_example examples[] = {
    {"Record the digests of some files", "aglar hash *.iso > SUMS"},
    {"Verify them later", "aglar hash -c SUMS"},
    {"Record a whole folder, with the hash named in each line",
     "aglar hash -r --tag photos > SUMS"},
    {"Make a list that only a holder of the key can rewrite", "aglar hash -k my.key *.iso > MACS"},
    {"Verify that", "aglar hash -k my.key -c MACS"},
    {"Seal a keyed list that an earlier version wrote",
     "aglar hash -k my.key --seal MACS > SEALED"},
    {"Hash one large file on every core", "aglar hash -a esch256-tree disk.img"},
    {"Take 64 bytes from an XOF", "aglar hash -a xoesch256 -l 64 seed"},
    {0},
};

const cli_command cli_hash_command = {
    .name = "hash",
    .summary = "print or check digests, as sha256sum does",
    .usage = "[OPTION...] [FILE...]\n-c [OPTION...] [LIST...]\n-k KEYFILE --seal [LIST...]",
    .description = "Prints a digest for each FILE, in the order given, or with -c verifies the "
                   "files that each LIST names. No name, or -, means standard input.\n"
                   "Many files are hashed side by side, in SIMD lanes and threads. Only "
                   "esch256-tree does that within one file.",
    .notes =
        "Lines, escapes, options and exit statuses are those of GNU sha256sum, with three "
        "differences. A usage error exits 2. On a terminal, control bytes in names are shown as "
        "\\xHH. And more lists are read: those with a byte-order mark, in UTF-16, with indented "
        "comments or lines of spaces, with lines of mixed forms or that end in a lone CR, or "
        "joined from several files. An indented comment passes --strict.\n"
        "With -c, a tagged line chooses its own hash unless -a is given. A digest's length comes "
        "from the hash or from -l (at most 64K with -c), never from the line, so a shortened "
        "digest is improperly formatted. A list that verifies no file fails, as does one with a "
        "line above 1 MiB.\n"
        "With -k, each line holds a MAC of the file's contents, and a tag ends in -MAC. A last "
        "line seals the names, MACs and order of the entries, except for standard input alone. -c "
        "reads no file until it has found every entry under a seal that matches. Lists may be "
        "joined, and each part keeps its own seal, so a whole part can be removed unnoticed; "
        "--seal puts them all under one.\n"
        "With -r, symbolic links and special files inside a folder are passed over, and so is the "
        "file that standard output is written to.",
    .options = options,
    .examples = examples,
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .abbreviations = true,
    .run = run_hash,
};
