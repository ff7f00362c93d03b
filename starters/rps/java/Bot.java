import java.io.IOException;
import java.util.List;

/** A Rock, Paper, Scissors bot. Change {@code choose}. */
public class Bot {
    /** Picks the next item. {@code history} holds the rounds so far, the latest last. */
    static Protocol.Item choose(List<Protocol.Round> history) {
        if (history.isEmpty()) {
            return Protocol.Item.ROCK;
        }
        Protocol.Round last = history.get(history.size() - 1);
        // Stay with an item until it loses; then move on to the one that beats the winner.
        if (last.theirs() == last.mine().beatenBy()) {
            return last.theirs().beatenBy();
        }
        return last.mine();
    }

    public static void main(String[] args) throws IOException {
        Protocol.play(Bot::choose);
    }
}
