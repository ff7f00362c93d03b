#include "protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const int *payoffs(const Game *game, const int *choices) {
    size_t row = 0;
    for (int player = game->players - 1; player >= 0; player--) {
        row = row * game->strategies[player] + choices[player];
    }
    return &game->table[row * game->players];
}

long long promised(const Game *game, int player, int strategy) {
    long long total = 0;
    for (int payer = 0; payer < game->players; payer++) {
        Offer offer = game->offers[payer][player];
        total += offer.strategy == strategy ? offer.amount : 0;
    }
    return total;
}

static long long read_number(void) {
    long long number;
    if (scanf("%lld", &number) != 1) {
        exit(EXIT_FAILURE);
    }
    return number;
}

static void read_matrix(Game *game) {
    size_t rows = 1;
    game->players = (int)read_number();
    for (int player = 0; player < game->players; player++) {
        game->strategies[player] = (int)read_number();
        rows *= game->strategies[player];
    }
    game->table = realloc(game->table, rows * game->players * sizeof *game->table);
    if (!game->table) {
        abort();
    }
    memset(game->averages, 0, sizeof game->averages);
    memset(game->offers, 0, sizeof game->offers);

    int *payoff = game->table;
    for (size_t row = 0; row < rows; row++) {
        size_t rest = row; /* The first player's strategy changes fastest. */
        for (int player = 0; player < game->players; player++, payoff++) {
            *payoff = (int)read_number();
            game->averages[player][rest % game->strategies[player]] += *payoff;
            rest /= game->strategies[player];
        }
    }
    for (int player = 0; player < game->players; player++) {
        for (int strategy = 0; strategy < game->strategies[player]; strategy++) {
            double total = game->averages[player][strategy];
            game->averages[player][strategy] = total * game->strategies[player] / (double)rows;
        }
    }
}

static void read_offers(Game *game, int payer) {
    for (int payee = 0; payee < game->players; payee++) {
        game->offers[payer][payee].strategy = (int)read_number() - 1;
        game->offers[payer][payee].amount = read_number();
    }
}

static void send_offers(Game *game, Plan plan) {
    memcpy(game->offers[game->me], plan.offers, sizeof plan.offers);
    printf("C");
    for (int payee = 0; payee < game->players; payee++) {
        printf(" %d %lld", plan.offers[payee].strategy + 1, plan.offers[payee].amount);
    }
    printf("\n");
}

static void read_payoffs(Game *game) {
    for (int player = 0; player < game->players; player++) {
        game->last_payoffs[player] = read_number();
    }
    game->balance += game->last_payoffs[game->me];
}

void play(const char *seat, Plan (*decide)(const Game *game)) {
    Game game = {.me = atoi(seat) - 1};
    int speaker = 0;
    char kind;
    while (scanf(" %c", &kind) == 1 && kind != 'E') {
        if (kind == 'W') {
            printf("Nstarter\n");
        } else if (kind == 'B') {
            game.balance = read_number();
        } else if (kind == 'M') {
            read_matrix(&game);
        } else if (kind == 'G') {
            speaker = (int)read_number() - 1;
            if (speaker == game.me) {
                send_offers(&game, decide(&game));
            }
        } else if (kind == 'C') {
            read_offers(&game, speaker);
        } else if (kind == 'R' && read_number() == 2) {
            printf("S %d\n", decide(&game).strategy + 1);
        } else if (kind == 'P') {
            read_payoffs(&game);
        }
        fflush(stdout); /* Without this an answer would stay in a buffer. */
    }
    free(game.table);
}
