/* The quickest bot that there can be. */
#include <stdio.h>

int main(void) {
    char line[128];
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != 'S') {
            fputs(line[0] == 'P' ? "READY\n" : "ROCK\n", stdout);
            fflush(stdout);
        }
    }
    return 0;
}
