import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A bot for the Specker Derivative Game. Change {@code takeTurn}, and the helpers that it calls. */
public class Bot {
    /** Fills in {@code turn}. This bot keeps every rule, but has no idea what anything is worth. */
    static void takeTurn(Protocol.Config config, Protocol.State state, Protocol.Turn turn) {
        for (var contract : state.contracts()) {
            if (contract.buyer == config.seat() && contract.delivered) {
                turn.deliverProduct(contract, finish(config, contract.material));
            } else if (contract.seller == config.seat() && !contract.delivered) {
                turn.deliverMaterial(contract.id, rawMaterial(config, contract.type));
            }
        }
        if (state.windDown()) {
            return;
        }

        // Rule 3: buy something, or else re-offer all that the others offer.
        var theirs = state.store().stream().filter(offer -> offer.seller != config.seat()).toList();
        var cheapest = theirs.stream().min(Comparator.comparingLong(offer -> offer.price));
        if (cheapest.isPresent() && cheapest.get().price < state.balance()) {
            turn.buy(cheapest.get().id);
            state.store().remove(cheapest.get());
        } else {
            for (var offer : theirs) {
                if (offer.price >= config.mindec()) {
                    offer.price -= config.mindec();
                    turn.reoffer(offer.id, offer.price);
                }
            }
        }

        // Rule 4: offer something new. No quality is above 1, so a price of 1 cannot lose.
        String bestType = null;
        long bestPrice = -1;
        for (String type : types(config)) {
            long price = state.store().stream().filter(offer -> offer.type.equals(type))
                    .mapToLong(offer -> offer.price - config.mindec()).min().orElse(Protocol.ONE);
            if (price > bestPrice) {
                bestType = type;
                bestPrice = price;
            }
            if (price == Protocol.ONE) {
                break;
            }
        }
        if (bestType != null) {
            turn.create(bestType, bestPrice);
        }
    }

    /** Types to offer, spelled as the administrator spells them. */
    static List<String> types(Protocol.Config config) {
        if (config.domain().equals("csp")) {
            return IntStream.range(0, 256).mapToObj(String::valueOf).toList();
        }
        var kinds = new ArrayList<String>();
        int longest = Math.min(5, Math.min(config.maxClauseLength(), config.maxVars()));
        for (int length = 1; length <= longest; length++) {
            for (int positive = 0; positive <= length; positive++) {
                kinds.add(length + ":" + positive);
            }
        }
        var types = new ArrayList<String>();
        for (int first = 0; first < kinds.size(); first++) {
            for (String second : kinds.subList(first, kinds.size())) {
                types.add(kinds.get(first) + " " + second);
            }
        }
        return types;
    }

    /** A formula of the type. One constraint is legal, and as easy for the buyer as can be. */
    static List<Protocol.Constraint> rawMaterial(Protocol.Config config, String type) {
        int[] numbers = Arrays.stream(type.split("[ :]")).mapToInt(Integer::parseInt).toArray();
        if (config.domain().equals("csp")) {
            return List.of(new Protocol.Constraint(1, new int[] {1, 2, 3}, numbers[0]));
        }
        int length = numbers[0];
        int positive = numbers[1];
        int[] literals = IntStream.rangeClosed(1, length).map(v -> v <= positive ? v : -v).toArray();
        return List.of(new Protocol.Constraint(1, literals, Protocol.CLAUSE));
    }

    /** A value for each variable: all true or all false, whichever satisfies more weight. */
    static boolean[] finish(Protocol.Config config, List<Protocol.Constraint> material) {
        var allFalse = new boolean[config.maxVars() + 1];
        var allTrue = allFalse.clone();
        Arrays.fill(allTrue, true);
        return satisfied(material, allTrue) >= satisfied(material, allFalse) ? allTrue : allFalse;
    }

    static long satisfied(List<Protocol.Constraint> material, boolean[] values) {
        return material.stream().filter(c -> c.holds(values)).mapToLong(c -> c.weight()).sum();
    }

    public static void main(String[] args) throws Exception {
        Protocol.play("starter", Bot::takeTurn);
    }
}
