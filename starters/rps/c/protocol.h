/* Talks to the referee of Rock, Paper, Scissors. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stddef.h>

typedef enum { ROCK, PAPER, SCISSORS } Item;

typedef struct {
    Item mine;
    Item theirs;
} Round;

/* The item that beats `item`. */
Item beaten_by(Item item);

/* Plays one match on standard input and output, asking `choose` for each item. */
void play(Item (*choose)(const Round *history, size_t rounds));

#endif
