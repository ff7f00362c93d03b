/* The least that any referee must do: start two programs, write a line to each, and poll for their
 * answers.
 *
 *     bare_loop MATCHES ROUNDS COMMAND... */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid;
    int input, output;
} Bot;

static void need(int is_fine, const char *what) {
    if (!is_fine) {
        fprintf(stderr, "bare_loop: %s failed\n", what);
        exit(1);
    }
}

static Bot start(char **command) {
    int input[2], output[2];
    need(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0, "pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], 0);
    posix_spawn_file_actions_adddup2(&actions, output[1], 1);
    Bot bot = {.input = input[1], .output = output[0]};
    need(posix_spawn(&bot.pid, command[0], &actions, NULL, command, environ) == 0, "spawn");
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    return bot;
}

static void tell(const Bot *bots, const char *line) {
    for (int seat = 0; seat < 2; seat++) {
        need(write(bots[seat].input, line, strlen(line)) > 0, "write");
    }
}

static void ask(const Bot *bots, const char *line) {
    tell(bots, line);
    struct pollfd owing[2] = {{bots[0].output, POLLIN, 0}, {bots[1].output, POLLIN, 0}};
    while (owing[0].fd >= 0 || owing[1].fd >= 0) {
        need(poll(owing, 2, 10000) > 0, "poll");
        for (int seat = 0; seat < 2; seat++) {
            if (owing[seat].revents) {
                char answer[64];
                ssize_t length = read(owing[seat].fd, answer, sizeof answer);
                need(length > 0, "read");
                owing[seat].fd = answer[length - 1] == '\n' ? -1 : owing[seat].fd;
            }
        }
    }
}

int main(int argc, char **argv) {
    need(argc > 3, "reading the arguments");
    for (long match = atol(argv[1]), rounds = atol(argv[2]); match > 0; match--) {
        Bot bots[2] = {start(argv + 3), start(argv + 3)};
        ask(bots, "PLAYER 1\n");
        ask(bots, "GO\n");
        for (long round = 1; round < rounds; round++) {
            char line[64];
            sprintf(line, "RESULT %ld ROCK ROCK 0\n", round);
            ask(bots, line);
        }
        tell(bots, "STOP\nSCORE 0 0 0\n");
        for (int seat = 0; seat < 2; seat++) {
            close(bots[seat].input);
        }
        for (int seat = 0; seat < 2; seat++) {
            waitpid(bots[seat].pid, NULL, 0);
            close(bots[seat].output);
        }
    }
    return 0;
}
