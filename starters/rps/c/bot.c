/* A Rock, Paper, Scissors bot. Change choose(). */
#include "protocol.h"

/* Picks the next item. `history` holds the `rounds` rounds so far, the latest last. */
static Item choose(const Round *history, size_t rounds) {
    if (rounds == 0) {
        return ROCK;
    }
    Round last = history[rounds - 1];
    /* Stay with an item until it loses; then move on to the one that beats the winner. */
    if (last.theirs == beaten_by(last.mine)) {
        return beaten_by(last.theirs);
    }
    return last.mine;
}

int main(void) {
    play(choose);
    return 0;
}
