/* A client as students write them: every string goes out with its NUL, and byte by byte.
 * Usage: student PORT CHOICE... It prints what the referee says. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int referee;

static void say(const char *text) {
    for (size_t i = 0; i <= strlen(text); i++) {
        if (write(referee, text + i, 1) != 1) exit(1);
        usleep(1000);
    }
}

static void hear(void) {
    char byte;
    do {
        if (read(referee, &byte, 1) != 1) exit(1);
        putchar(byte);
    } while (byte != '\n');
}

int main(int argc, char **argv) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(argv[1]))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int on = 1;
    referee = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(referee, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (connect(referee, (struct sockaddr *)&address, sizeof address) != 0) return 1;

    hear();
    for (int round = 2; round < argc; round++) {
        say("READY");
        hear();
        say(argv[round]);
        hear();
    }
    char whole_buffer[256] = "STOP";
    if (write(referee, whole_buffer, sizeof whole_buffer) < 0) return 1;
    hear();
    hear();
    return 0;
}
