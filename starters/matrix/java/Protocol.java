import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.BiConsumer;

/** Talks to the server of the Matrix. The wire counts from 1; everything here counts from 0. */
final class Protocol {
    /** A promise to pay {@code amount} to a player who plays {@code strategy}. */
    record Offer(int strategy, long amount) {}

    static final class Plan {
        int strategy;
        /** By the player who would be paid. */
        Offer[] offers;
    }

    static final class Game {
        int me;
        long balance;
        /** How many each player has. */
        int[] strategies;
        /** The mean payoff, by player and strategy. */
        double[][] averages;
        /** By payer, then by payee. */
        Offer[][] offers;
        /** Each earlier game's payoffs. */
        final List<long[]> results = new ArrayList<>();
        private int[] table;

        /** What the matrix pays {@code player} when all play {@code choices}. */
        int payoff(int[] choices, int player) {
            int row = 0;
            for (int other = choices.length - 1; other >= 0; other--) {
                row = row * strategies[other] + choices[other];
            }
            return table[row * choices.length + player];
        }

        /** What the standing offers pay {@code player} for playing {@code strategy}. */
        long promised(int player, int strategy) {
            return Arrays.stream(offers).map(own -> own[player])
                    .filter(offer -> offer.strategy() == strategy).mapToLong(Offer::amount).sum();
        }
    }

    private static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    /** Plays one match on standard input and output, in the seat that the last argument names. */
    static void play(String[] args, BiConsumer<Game, Plan> decide) throws IOException {
        var game = new Game();
        game.me = Integer.parseInt(args[args.length - 1]) - 1;
        int speaker = 0;
        for (String line; (line = INPUT.readLine()) != null && !line.equals("E"); ) {
            long[] numbers = numbers(line.substring(1));
            switch (line.charAt(0)) {
                case 'W' -> send("Nstarter");
                case 'B' -> game.balance = numbers[0];
                case 'M' -> readMatrix(game, numbers);
                case 'G' -> {
                    speaker = (int) numbers[0] - 1;
                    if (speaker == game.me) {
                        sendOffers(game, plan(game, decide).offers);
                    }
                }
                case 'C' -> Arrays.setAll(game.offers[speaker],
                        payee -> new Offer((int) numbers[2 * payee] - 1, numbers[2 * payee + 1]));
                case 'R' -> {
                    if (numbers[0] == 2) {
                        send("S " + (plan(game, decide).strategy + 1));
                    }
                }
                case 'P' -> {
                    game.balance += numbers[game.me];
                    game.results.add(numbers);
                }
                default -> { }
            }
        }
    }

    private static Plan plan(Game game, BiConsumer<Game, Plan> decide) {
        var plan = new Plan();
        plan.offers = noOffers(game.strategies.length);
        decide.accept(game, plan);
        return plan;
    }

    private static Offer[] noOffers(int players) {
        var offers = new Offer[players];
        Arrays.fill(offers, new Offer(-1, 0));
        return offers;
    }

    private static void readMatrix(Game game, long[] header) throws IOException {
        int players = (int) header[0];
        game.strategies = Arrays.stream(header).skip(1).mapToInt(count -> (int) count).toArray();
        int rows = Arrays.stream(game.strategies).reduce(1, Math::multiplyExact);
        game.table = null; // Lets the old one go before the new one is made.
        game.table = new int[rows * players];
        game.averages = new double[players][];
        Arrays.setAll(game.averages, player -> new double[game.strategies[player]]);
        for (int row = 0; row < rows; row++) {
            long[] payoffs = numbers(INPUT.readLine());
            // The first player's strategy changes fastest.
            for (int player = 0, rest = row; player < players; rest /= game.strategies[player++]) {
                game.table[row * players + player] = (int) payoffs[player];
                game.averages[player][rest % game.strategies[player]] += payoffs[player];
            }
        }
        for (double[] totals : game.averages) {
            Arrays.setAll(totals, strategy -> totals[strategy] * totals.length / rows);
        }
        game.offers = new Offer[players][];
        Arrays.setAll(game.offers, payer -> noOffers(players));
    }

    private static void sendOffers(Game game, Offer[] offers) {
        game.offers[game.me] = offers;
        var line = new StringBuilder("C");
        for (Offer offer : offers) {
            line.append(' ').append(offer.strategy() + 1).append(' ').append(offer.amount());
        }
        send(line.toString());
    }

    private static long[] numbers(String text) {
        var words = new StringTokenizer(text);
        var numbers = new long[words.countTokens()];
        Arrays.setAll(numbers, index -> Long.parseLong(words.nextToken()));
        return numbers;
    }

    private static void send(String line) {
        System.out.println(line);
        System.out.flush();
    }
}
