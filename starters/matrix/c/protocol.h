/* Talks to the server of the Matrix. The wire counts from 1; everything here counts from 0. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

enum { MAX_PLAYERS = 9, MAX_STRATEGIES = 5 };

/* A promise to pay `amount` to a player who plays `strategy`. */
typedef struct {
    int strategy;
    long long amount;
} Offer;

typedef struct {
    int strategy;
    Offer offers[MAX_PLAYERS]; /* by the player who would be paid */
} Plan;

typedef struct {
    int me;
    int players;
    long long balance;
    int strategies[MAX_PLAYERS];                  /* how many each player has */
    double averages[MAX_PLAYERS][MAX_STRATEGIES]; /* the mean payoff, by player and strategy */
    Offer offers[MAX_PLAYERS][MAX_PLAYERS];       /* by payer, then by payee */
    long long last_payoffs[MAX_PLAYERS];          /* of the game before */
    int *table;
} Game;

/* What the matrix pays each player when they play `choices`. */
const int *payoffs(const Game *game, const int *choices);

/* What the standing offers pay `player` for playing `strategy`. */
long long promised(const Game *game, int player, int strategy);

/* Plays one match on standard input and output. `seat` is the program's last argument. */
void play(const char *seat, Plan (*decide)(const Game *game));

#endif
