/*
 * Shrinks a circuit for a 6-bit S-box by simulated annealing. speedy_sbox.py builds and runs it.
 *
 *     circuit_search SEED MOVES ODDS TRUTH_TABLE...
 *
 * Gates are AND and XOR, and negation is free. The search starts from a plain expansion of the
 * six truth tables. A move takes one gate, finds the inputs on which its value matters, and
 * rebuilds it from other signals. A move that adds n gates passes once in ODDS^n tries.
 *
 * Along the way it prints circuits that are as small as any before, one on a line: each gate's
 * kind and two literals, then the six outputs.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Node 0 is the constant 0 and nodes 1 to 6 are the inputs. A literal is twice a node, plus one
 * if it is negated. */
enum { BITS = 6, FIRST_GATE = 1 + BITS, MAX_NODES = 256, MAX_NEW_GATES = 3, NONE = -1 };

/* Enough for one printed circuit to differ from the last. */
enum { MOVES_BETWEEN_PRINTS = 5000 };

typedef uint64_t table;

typedef struct {
    bool is_xor;
    int left, right;
} gate;

typedef struct {
    int nodes;
    int outputs[BITS];
    gate gates[MAX_NODES];
    table values[MAX_NODES];
} circuit;

/* The signals that a gate can be rebuilt from: those that do not depend on it. */
typedef struct {
    int count;
    int literals[MAX_NODES];
    table values[MAX_NODES];
} signals;

static uint64_t random_state;

static int random_below(int bound)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)(((random_state >> 32) * (uint64_t)bound) >> 32);
}

static table negate_if(table value, int negated)
{
    return value ^ (0 - (table)negated);
}

static table value_of(const table *values, int literal)
{
    return negate_if(values[literal >> 1], literal & 1);
}

static table evaluate(const table *values, gate g)
{
    const table left = value_of(values, g.left);
    const table right = value_of(values, g.right);

    return g.is_xor ? left ^ right : left & right;
}

static int add_gate(circuit *c, gate g)
{
    if (c->nodes == MAX_NODES) {
        fputs("circuit_search: too many gates\n", stderr);
        exit(1);
    }
    c->gates[c->nodes] = g;
    c->values[c->nodes] = evaluate(c->values, g);
    return 2 * c->nodes++;
}

/* Splits on one input after another, in the given order. */
static int expand(circuit *c, table wanted, const int *order)
{
    for (int literal = 0; literal < 2 * c->nodes; literal++) {
        if (value_of(c->values, literal) == wanted) {
            return literal;
        }
    }
    const table input = c->values[1 + *order];
    const int distance = 1 << *order;
    const table low = (wanted & ~input) | (wanted & ~input) << distance;
    const table high = (wanted & input) | (wanted & input) >> distance;
    const int base = expand(c, low, order + 1);
    const int change = expand(c, low ^ high, order + 1);

    return add_gate(c, (gate){true, base, add_gate(c, (gate){false, 2 + 2 * *order, change})});
}

static void start(circuit *c, char **truth_tables)
{
    int order[BITS] = {0};

    *c = (circuit){.nodes = FIRST_GATE};
    for (int bit = 0; bit < BITS; bit++) {
        const int other = random_below(bit + 1);

        order[bit] = order[other];
        order[other] = bit;
        for (int input = 0; input < 64; input++) {
            c->values[1 + bit] |= (table)(input >> bit & 1) << input;
        }
    }
    for (int bit = 0; bit < BITS; bit++) {
        c->outputs[bit] = expand(c, strtoull(truth_tables[bit], NULL, 16), order);
    }
}

/* Returns the inputs on which flipping `node` changes an output. */
static table observe(const circuit *c, int node, signals *usable)
{
    table flipped[MAX_NODES];
    bool depends[MAX_NODES] = {false};
    table care = 0;

    usable->count = 0;
    for (int n = 0; n < c->nodes; n++) {
        const gate g = c->gates[n];

        depends[n] = n == node || depends[g.left >> 1] || depends[g.right >> 1];
        flipped[n] = n > node ? evaluate(flipped, g) : negate_if(c->values[n], n == node);
        usable->literals[usable->count] = 2 * n;
        usable->values[usable->count] = c->values[n];
        usable->count += !depends[n];
    }
    for (int bit = 0; bit < BITS; bit++) {
        care |= flipped[c->outputs[bit] >> 1] ^ c->values[c->outputs[bit] >> 1];
    }
    return care;
}

static int find_signal(const signals *usable, table wanted, table care)
{
    int found = NONE;
    int seen = 0;

    for (int i = 0; i < usable->count; i++) {
        const table wrong = (usable->values[i] ^ wanted) & care;

        if ((wrong == 0 || wrong == care) && random_below(++seen) == 0) {
            found = usable->literals[i] + (wrong != 0);
        }
    }
    return found;
}

/* Lists the literals that are 1 wherever `ones` is: those that an AND may take. */
static int find_covers(const signals *usable, table ones, int *covers)
{
    int count = 0;

    for (int i = 1; i < usable->count; i++) {
        const table common = usable->values[i] & ones;

        covers[count] = usable->literals[i] + (common == 0);
        count += common == 0 || common == ones;
    }
    return count;
}

/* A literal equal to `wanted` within `care`, from at most `budget` new gates: one side of each
 * is drawn at random, and the other is whatever that leaves to be done. */
static int rebuild(circuit *c, const signals *usable, table wanted, table care, int budget)
{
    const int found = find_signal(usable, wanted, care);
    if (found != NONE || budget == 0) {
        return found;
    }
    int covers[2][MAX_NODES];
    const int counts[2] = {find_covers(usable, wanted & care, covers[0]),
                           find_covers(usable, ~wanted & care, covers[1])};

    for (int tries = budget == 1 ? 6 : 2; tries > 0; tries--) {
        const int negated = random_below(2);
        const bool is_xor = counts[negated] == 0 || random_below(3) == 0;
        const int left = is_xor ? usable->literals[random_below(usable->count)]
                                : covers[negated][random_below(counts[negated])];
        const table side = value_of(c->values, left);
        const table goal = negate_if(wanted, negated);
        const int right = is_xor ? rebuild(c, usable, goal ^ side, care, budget - 1)
                                 : rebuild(c, usable, goal, care & side, budget - 1);
        if (right != NONE) {
            return add_gate(c, (gate){is_xor, left, right}) + negated;
        }
    }
    return NONE;
}

/* Copies the gates that `literal` needs. `copies` holds each node's literal in `to`. */
static int copy_cone(circuit *to, const circuit *from, int *copies, int literal)
{
    const int node = literal >> 1;

    if (copies[node] == NONE) {
        const gate g = from->gates[node];
        const int left = copy_cone(to, from, copies, g.left);

        copies[node] =
            g.right == 1 && !g.is_xor
                ? left
                : add_gate(to, (gate){g.is_xor, left, copy_cone(to, from, copies, g.right)});
    }
    return copies[node] ^ (literal & 1);
}

/* Makes `next` a neighbour of `c`, if this try finds one. */
static bool move(circuit *next, circuit *c)
{
    const int nodes = c->nodes;
    const int node = FIRST_GATE + random_below(nodes - FIRST_GATE);
    const gate old = c->gates[node];
    signals usable;
    const table care = observe(c, node, &usable);
    const int literal = rebuild(c, &usable, c->values[node], care, 1 + random_below(MAX_NEW_GATES));
    int copies[MAX_NODES];

    if (literal == NONE) {
        return false;
    }
    c->gates[node] = (gate){false, literal, 1}; /* a wire, which copying drops */
    for (int n = 0; n < c->nodes; n++) {
        copies[n] = n < FIRST_GATE ? 2 * n : NONE;
    }
    next->nodes = FIRST_GATE;
    for (int bit = 0; bit < BITS; bit++) {
        next->outputs[bit] = copy_cone(next, c, copies, c->outputs[bit]);
    }
    c->gates[node] = old;
    c->nodes = nodes;
    return true;
}

static bool accept(int growth, int odds)
{
    while (growth > 0 && random_below(odds) == 0) {
        growth--;
    }
    return growth <= 0;
}

static void print(const circuit *c)
{
    for (int n = FIRST_GATE; n < c->nodes; n++) {
        printf("%s %d %d ", c->gates[n].is_xor ? "XOR" : "AND", c->gates[n].left,
               c->gates[n].right);
    }
    for (int bit = 0; bit < BITS; bit++) {
        printf("%d%c", c->outputs[bit], bit == BITS - 1 ? '\n' : ' ');
    }
}

static void anneal(circuit *current, circuit *next, long long moves, int odds)
{
    int fewest = current->nodes;
    long long printed = moves;

    for (; moves > 0; moves--) {
        if (!move(next, current) || !accept(next->nodes - current->nodes, odds)) {
            continue;
        }
        circuit *const old = current;

        current = next;
        next = old;
        if (current->nodes < fewest ||
            (current->nodes == fewest && printed - moves >= MOVES_BETWEEN_PRINTS)) {
            fewest = current->nodes;
            printed = moves;
            print(current);
        }
    }
}

int main(int argc, char **argv)
{
    static circuit pair[2];

    if (argc != 4 + BITS) {
        fputs("usage: circuit_search SEED MOVES ODDS TRUTH_TABLE...\n", stderr);
        return 2;
    }
    random_state = strtoull(argv[1], NULL, 10) * 0x9e3779b97f4a7c15U;
    start(&pair[0], argv + 4);
    pair[1] = pair[0];
    anneal(&pair[0], &pair[1], strtoll(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
    return 0;
}
