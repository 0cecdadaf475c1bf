// A program for heurtune to tune. Put your own game in play.
//
// With this file as Bot.java, save this config beside it as bot.yaml:
//
//     game: external
//     program: {command: [java, Bot.java], timeout: 10s}
//     weights:
//       - {name: size, start: -1}
//       - {name: room, start: 0.1}
//       - {name: left, start: -0.1}
//
// Then run:
//
//     heurtune check bot.yaml
//     heurtune tune bot.yaml

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.SplittableRandom;

class Bot {
    /** A field for each weight of the config. */
    static class Weights {
        final double size, room, left;

        Weights(String json) {
            size = Double.parseDouble(member(json, "size"));
            room = Double.parseDouble(member(json, "room"));
            left = Double.parseDouble(member(json, "left"));
        }
    }

    // YOUR GAME GOES HERE. Play one game and return its score; higher is better.
    // Take all randomness from the seed, and print any log to stderr.
    // In this toy, 20 items come one by one, and the bot packs some in a small bag.
    static double play(Weights w, long seed) {
        var chance = new SplittableRandom(seed);
        int score = 0, room = 30;
        for (int left = 19; left >= 0; left--) {
            int gold = chance.nextInt(1, 21), size = chance.nextInt(1, 11);
            double worth = gold + w.size * size + w.room * room + w.left * left;
            if (size <= room && worth > 0) {
                score += gold;
                room -= size;
            }
        }
        return score;
    }

    /** Splits a JSON array into its items, or an object into keys and values in turn. */
    static List<String> items(String json) {
        var items = new ArrayList<String>();
        boolean quoted = false;
        for (int i = 1, start = 1, depth = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c == '\\') i++;
            else if (c == '"') quoted = !quoted;
            else if (quoted) continue;
            else if (c == '[' || c == '{') depth++;
            else if (depth > 0 && (c == ']' || c == '}')) depth--;
            else if (depth == 0 && ",:]}".indexOf(c) >= 0) {
                items.add(json.substring(start, i).trim());
                start = i + 1;
            }
        }
        items.removeIf(String::isEmpty);
        return items;
    }

    /** Returns the value of a key in a JSON object. */
    static String member(String object, String key) {
        var items = items(object);
        for (int i = 0; i < items.size(); i += 2) {
            if (items.get(i).equals('"' + key + '"')) return items.get(i + 1);
        }
        throw new IllegalArgumentException("the request has no \"" + key + '"');
    }

    /** Each line of stdin asks for some games, and gets one line with their scores. */
    public static void main(String[] args) {
        var in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String request = in.nextLine().trim();
            var weights = new Weights(member(request, "weights"));
            var scores = new ArrayList<Double>();
            for (String seed : items(member(request, "seeds"))) {
                scores.add(play(weights, Long.parseUnsignedLong(seed)));
            }
            System.out.println("{\"id\": " + member(request, "id") + ", \"scores\": " + scores + "}");
        }
    }
}
