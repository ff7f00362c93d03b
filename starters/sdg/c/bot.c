/* A bot for the Specker Derivative Game. Change take_turn(), and the helpers that it calls. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol.h"

static long long satisfied(const Derivative *contract, const bool *values) {
    long long weight = 0;
    for (size_t i = 0; i < contract->constraints; i++) {
        weight += holds(&contract->material[i], values) ? contract->material[i].weight : 0;
    }
    return weight;
}

/* Gives each variable a value: all true or all false, whichever satisfies more weight. */
static void finish(const Config *config, const Derivative *contract) {
    size_t size = config->max_vars + 1;
    bool *all_false = calloc(size, sizeof(bool));
    bool *all_true = memset(malloc(size), true, size);
    bool is_true_better = satisfied(contract, all_true) >= satisfied(contract, all_false);
    deliver_product(config, contract, is_true_better ? all_true : all_false);
    free(all_false);
    free(all_true);
}

/* Makes a formula of the type. One constraint is legal, and as easy for the buyer as can be. */
static void make_raw_material(const Config *config, const Derivative *contract) {
    Constraint only = {.weight = 1, .relation = CLAUSE, .length = 3};
    int positive = 3;
    if (config->is_cnf) {
        sscanf(contract->type, "%d:%d", &only.length, &positive);
    } else {
        only.relation = atoi(contract->type);
    }
    for (int var = 1; var <= only.length; var++) {
        only.literals[var - 1] = var <= positive ? var : -var;
    }
    deliver_material(contract->id, &only, 1);
}

/* Rule 3: buy something, or else re-offer all that the others offer. */
static void trade(const Config *config, State *state) {
    Derivative *cheapest = NULL, *end = state->store + state->offers;
    for (Derivative *offer = state->store; offer < end; offer++) {
        if (offer->seller != config->seat && (!cheapest || offer->price < cheapest->price)) {
            cheapest = offer;
        }
    }
    if (cheapest && cheapest->price < state->balance) {
        buy(cheapest->id);
        cheapest->buyer = config->seat;
        return;
    }
    for (Derivative *offer = state->store; offer < end; offer++) {
        if (offer->seller != config->seat && offer->price >= config->mindec) {
            offer->price -= config->mindec;
            reoffer(offer->id, offer->price);
        }
    }
}

/* Spells the nth type to offer as the administrator does. Returns false after the last. */
static bool nth_type(const Config *config, int n, char type[static 64]) {
    if (!config->is_cnf) {
        sprintf(type, "%d", n);
        return n < 256;
    }
    int longest = config->max_clause_length;
    longest = longest < config->max_vars ? longest : config->max_vars;
    for (int length = 1; length <= longest; length++) {
        for (int positive = 0; positive <= length; positive++) {
            for (int other = length; other <= longest; other++) {
                int from = other == length ? positive : 0;
                if (from + n <= other) {
                    sprintf(type, "%d:%d %d:%d", length, positive, other, from + n);
                    return true;
                }
                n -= other + 1 - from;
            }
        }
    }
    return false;
}

/* Rule 4: offer something new. No quality is above 1, so a price of 1 cannot lose. */
static void offer_something(const Config *config, const State *state) {
    char type[64], best_type[64];
    Money best_price = -1;
    for (int n = 0; best_price < ONE && nth_type(config, n, type); n++) {
        Money price = ONE;
        for (size_t i = 0; i < state->offers; i++) {
            const Derivative *rival = &state->store[i];
            Money below = rival->price - config->mindec;
            if (!rival->buyer && strcmp(rival->type, type) == 0 && below < price) {
                price = below;
            }
        }
        if (price > best_price) {
            strcpy(best_type, type);
            best_price = price;
        }
    }
    if (best_price >= 0) {
        create(best_type, best_price);
    }
}

/* Takes one turn. This bot keeps every rule, but has no idea what anything is worth. */
static void take_turn(const Config *config, State *state) {
    for (size_t i = 0; i < state->open_contracts; i++) {
        const Derivative *contract = &state->contracts[i];
        if (contract->buyer == config->seat && contract->delivered) {
            finish(config, contract);
        } else if (contract->seller == config->seat && !contract->delivered) {
            make_raw_material(config, contract);
        }
    }
    if (!state->wind_down) {
        trade(config, state);
        offer_something(config, state);
    }
}

int main(void) {
    play("starter", take_turn);
    return 0;
}
