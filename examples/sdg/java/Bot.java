import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.xml.bind.JAXBContext;
import javax.xml.bind.JAXBException;
import javax.xml.bind.Marshaller;
import javax.xml.bind.Unmarshaller;
import sdg.*;

/**
 * A player for both domains and both modes. It reads and writes no XML of its own: the package sdg
 * is what xjc generates from schema/sdg.xsd.
 */
public final class Bot {
    private final int seat;
    private final boolean csp;
    private final Config config;

    private Bot(Welcome welcome) {
        seat = welcome.getSeat();
        csp = welcome.getDomain() == Domain.CSP;
        config = welcome.getConfig();
    }

    public static void main(String[] args) throws IOException, JAXBException {
        JAXBContext context = JAXBContext.newInstance("sdg");
        Unmarshaller parser = context.createUnmarshaller();
        Marshaller printer = context.createMarshaller();
        printer.setProperty(Marshaller.JAXB_FORMATTED_OUTPUT, true);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

        Bot bot = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Object document = parser.unmarshal(new StringReader(line));
            if (document instanceof Welcome) {
                bot = new Bot((Welcome) document);
                Join join = new Join();
                join.setName("jaxb");
                printer.marshal(join, System.out);
            } else if (document instanceof State) {
                printer.marshal(bot.answer((State) document), System.out);
            } else {
                System.err.println("last document: " + document.getClass().getSimpleName());
                return;
            }
            System.out.flush();
        }
    }

    private Turn answer(State state) {
        Turn turn = new Turn();
        List<Object> actions = turn.getDeliverFOrDeliverROrBuy();
        for (Bought contract : state.getBought()) {
            if (contract.getRawMaterial() != null) {
                actions.add(finish(contract));
            } else if (contract.getSeller() == seat && !contract.isDelivered()) {
                actions.add(supply(contract));
            }
        }
        if (!state.isWindDown()) {
            List<Offer> store = new ArrayList<>(state.getForSale());
            trade(store, state.getAccount().get(seat - 1).getBalance(), actions);
            offer(store, actions);
        }
        return turn;
    }

    /** Makes every variable true. */
    private static DeliverF finish(Bought contract) {
        Set<Integer> variables = new TreeSet<>();
        for (Constraint constraint : contract.getRawMaterial().getConstraint()) {
            variables.addAll(constraint.getVars());
        }
        for (Clause clause : contract.getRawMaterial().getClause()) {
            clause.getLiterals().forEach(literal -> variables.add(Math.abs(literal)));
        }
        DeliverF delivery = new DeliverF();
        delivery.setId(contract.getId());
        delivery.getAssignment().addAll(variables);
        return delivery;
    }

    /** The smallest raw material: the type's first relation or clause type, once. */
    private DeliverR supply(Bought contract) {
        String first = contract.getType().split(" ")[0];
        RawMaterial material = new RawMaterial();
        if (csp) {
            Constraint constraint = new Constraint();
            constraint.setWeight(1);
            constraint.setRelation(Integer.parseInt(first));
            constraint.getVars().addAll(List.of(1, 2, 3));
            material.getConstraint().add(constraint);
        } else {
            int[] shape = Arrays.stream(first.split(":")).mapToInt(Integer::parseInt).toArray();
            Clause clause = new Clause();
            clause.setWeight(1);
            for (int variable = 1; variable <= shape[0]; variable++) {
                clause.getLiterals().add(variable <= shape[1] ? variable : -variable);
            }
            material.getClause().add(clause);
        }
        DeliverR delivery = new DeliverR();
        delivery.setId(contract.getId());
        delivery.setRawMaterial(material);
        return delivery;
    }

    /** Buys the cheapest offer if it can, and otherwise re-offers. The store follows suit. */
    private void trade(List<Offer> store, BigDecimal balance, List<Object> actions) {
        List<Offer> others = store.stream()
                .filter(offer -> offer.getSeller() != seat)
                .sorted(Comparator.comparing(Offer::getPrice))
                .collect(Collectors.toList());
        if (!others.isEmpty() && others.get(0).getPrice().compareTo(balance) < 0) {
            Buy buy = new Buy();
            buy.setId(others.get(0).getId());
            actions.add(buy);
            store.remove(others.get(0));
            return;
        }
        for (Offer offer : others) {
            BigDecimal lower = offer.getPrice().subtract(config.getMindec());
            if (lower.signum() >= 0) {
                offer.setPrice(lower);
                Reoffer reoffer = new Reoffer();
                reoffer.setId(offer.getId());
                reoffer.setPrice(lower);
                actions.add(reoffer);
            }
        }
    }

    /** Offers the first type that may be offered, as dearly as it may be. */
    private void offer(List<Offer> store, List<Object> actions) {
        for (String type : types()) {
            BigDecimal price = store.stream()
                    .filter(offer -> offer.getType().equals(type))
                    .map(offer -> offer.getPrice().subtract(config.getMindec()))
                    .reduce(BigDecimal.ONE, BigDecimal::min);
            if (price.signum() >= 0) {
                Create create = new Create();
                create.setType(type);
                create.setPrice(price);
                actions.add(create);
                return;
            }
        }
    }

    /** Single relations, or all pairs of clause types, spelled as the administrator spells them. */
    private List<String> types() {
        List<String> types = new ArrayList<>();
        if (csp) {
            for (int relation = 0; relation < 256; relation++) {
                types.add(Integer.toString(relation));
            }
            return types;
        }
        List<String> shapes = new ArrayList<>();
        for (int length = 1; length <= config.getMaxClauseLength(); length++) {
            for (int positive = 0; positive <= length; positive++) {
                String longer = length + ":" + positive;
                shapes.add(longer);
                shapes.forEach(shorter -> types.add(shorter + " " + longer));
            }
        }
        return types;
    }
}
