/* The administrator writes each document on one line, in one fixed style, so a few string
 * functions are all the XML parser that is needed. */
#define _POSIX_C_SOURCE 200809L

#include "protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool holds(const Constraint *constraint, const bool *values) {
    int row = 0;
    for (int place = 0; place < constraint->length; place++) {
        int literal = constraint->literals[place];
        if (constraint->relation != CLAUSE) {
            row |= values[literal] << place;
        } else if (values[abs(literal)] == (literal > 0)) {
            return true;
        }
    }
    return constraint->relation != CLAUSE && (constraint->relation >> row & 1);
}

void buy(int id) { printf("<buy id='%d'/>", id); }

void reoffer(int id, Money price) { printf("<reoffer id='%d' price='%llde-9'/>", id, price); }

void create(const char *type, Money price) {
    printf("<create type='%s' price='%llde-9'/>", type, price);
}

void deliver_material(int id, const Constraint *material, size_t constraints) {
    printf("<deliverR id='%d'><rawMaterial>", id);
    for (const Constraint *c = material; c < material + constraints; c++) {
        if (c->relation == CLAUSE) {
            printf("<clause weight='%lld' literals='", c->weight);
        } else {
            printf("<constraint weight='%lld' relation='%d' vars='", c->weight, c->relation);
        }
        for (int place = 0; place < c->length; place++) {
            printf("%s%d", place ? " " : "", c->literals[place]);
        }
        printf("'/>");
    }
    printf("</rawMaterial></deliverR>");
}

void deliver_product(const Config *config, const Derivative *contract, const bool *values) {
    bool *is_written = calloc(config->max_vars + 1, sizeof(bool));
    printf("<deliverF id='%d' assignment='", contract->id);
    for (size_t i = 0; i < contract->constraints; i++) {
        for (int place = 0; place < contract->material[i].length; place++) {
            int var = abs(contract->material[i].literals[place]);
            if (!is_written[var]) {
                printf("%d ", values[var] ? var : -var);
                is_written[var] = true;
            }
        }
    }
    printf("'/>");
    free(is_written);
}

static bool starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Where the value of an attribute of `tag` begins; it ends at a quote. "0" if there is none. */
static const char *value(const char *tag, const char *name) {
    char pattern[32];
    int length = sprintf(pattern, " %s=\"", name);
    const char *found = strstr(tag, pattern);
    return found ? found + length : "0";
}

static int number(const char *tag, const char *name) { return atoi(value(tag, name)); }

static Money money(const char *tag, const char *name) {
    long double units = strtold(value(tag, name), NULL) * ONE;
    return (Money)(units + (units < 0 ? -0.5L : 0.5L));
}

/* Makes room for one more element, doubling the array whenever its length is a power of two. */
static void *grown(void *array, size_t length, size_t size) {
    if ((length & (length - 1)) == 0 && !(array = realloc(array, (2 * length + 1) * size))) {
        abort();
    }
    return array;
}

static void add_derivative(Derivative **list, size_t *length, const char *tag) {
    const char *type = value(tag, "type");
    *list = grown(*list, *length, sizeof **list);
    (*list)[(*length)++] = (Derivative){
        .id = number(tag, "id"),
        .seller = number(tag, "seller"),
        .type = strndup(type, strcspn(type, "\"")),
        .price = money(tag, "price"),
        .buyer = number(tag, "buyer"),
        .delivered = starts(value(tag, "delivered"), "true"),
    };
}

static void add_constraint(Derivative *contract, const char *tag) {
    bool is_clause = starts(tag, "clause");
    Constraint c = {.weight = atoll(value(tag, "weight"))};
    c.relation = is_clause ? CLAUSE : number(tag, "relation");
    char *next = (char *)value(tag, is_clause ? "literals" : "vars");
    while (*next != '"' && c.length < MAX_LENGTH) {
        c.literals[c.length++] = (int)strtol(next, &next, 10);
    }
    contract->material = grown(contract->material, contract->constraints, sizeof c);
    contract->material[contract->constraints++] = c;
}

static State read_state(char *line, int seat) {
    State state = {0};
    for (char *tag = strtok(line, "<"); tag; tag = strtok(NULL, "<")) {
        if (starts(tag, "state ")) {
            state.round = number(tag, "round");
            state.wind_down = starts(value(tag, "windDown"), "true");
        } else if (starts(tag, "account ") && number(tag, "seat") == seat) {
            state.balance = money(tag, "balance");
        } else if (starts(tag, "forSale ")) {
            add_derivative(&state.store, &state.offers, tag);
        } else if (starts(tag, "bought ")) {
            add_derivative(&state.contracts, &state.open_contracts, tag);
        } else if (starts(tag, "constraint ") || starts(tag, "clause ")) {
            add_constraint(&state.contracts[state.open_contracts - 1], tag);
        }
    }
    return state;
}

static void free_derivatives(Derivative *list, size_t length) {
    for (size_t i = 0; i < length; i++) {
        free((char *)list[i].type);
        free(list[i].material);
    }
    free(list);
}

static Config read_welcome(const char *line) {
    return (Config){
        .seat = number(line, "seat"),
        .is_cnf = starts(value(line, "domain"), "cnf"),
        .mindec = money(line, "mindec"),
        .max_offers = number(line, "maxOffers"),
        .max_vars = number(line, "maxVars"),
        .max_constraints = number(line, "maxConstraints"),
        .max_clause_length = number(line, "maxClauseLength"),
        .max_weight = atoll(value(line, "maxWeight")),
    };
}

void play(const char *name, void (*take_turn)(const Config *config, State *state)) {
    Config config = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        if (starts(line, "<welcome")) {
            config = read_welcome(line);
            printf("<join name='%s'/>\n", name);
        } else if (starts(line, "<state")) {
            State state = read_state(line, config.seat);
            printf("<turn>");
            take_turn(&config, &state);
            printf("</turn>\n");
            free_derivatives(state.store, state.offers);
            free_derivatives(state.contracts, state.open_contracts);
        } else {
            fputs(line, stderr); /* The result, or why you were removed. */
        }
        fflush(stdout); /* Without this an answer would stay in a buffer. */
    }
    free(line);
}
