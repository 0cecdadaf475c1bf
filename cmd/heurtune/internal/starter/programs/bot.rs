// A program for heurtune to tune. Put your own game in play.
//
// With this file as bot.rs, save this config beside it as bot.yaml:
//
//     game: external
//     program: {command: [./bot], timeout: 10s}
//     weights:
//       - {name: size, start: -1}
//       - {name: room, start: 0.1}
//       - {name: left, start: -0.1}
//
// Then run:
//
//     rustc -O bot.rs
//     heurtune check bot.yaml
//     heurtune tune bot.yaml

use std::error::Error;
use std::io::stdin;

/// A field for each weight of the config; main fills them in.
struct Weights {
    size: f64,
    room: f64,
    left: f64,
}

// YOUR GAME GOES HERE. Play one game and return its score; higher is better.
// Take all randomness from the seed, and print any log to stderr.
// In this toy, 20 items come one by one, and the bot packs some in a small bag.
fn play(w: &Weights, seed: u64) -> f64 {
    let mut dice = Dice(seed);
    let (mut score, mut room) = (0.0, 30.0);
    for left in (0..20).rev() {
        let (gold, size) = (dice.roll(20), dice.roll(10));
        let worth = gold + w.size * size + w.room * room + w.left * f64::from(left);
        if size <= room && worth > 0.0 {
            score += gold;
            room -= size;
        }
    }
    score
}

struct Dice(u64);

impl Dice {
    /// Rolls from 1 to `sides`.
    fn roll(&mut self, sides: u64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005);
        self.0 = self.0.wrapping_add(1442695040888963407);
        (1 + (self.0 >> 33) % sides) as f64
    }
}

/// Splits a JSON array into its items, or an object into keys and values in turn.
fn items(json: &str) -> Vec<&str> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    let inside = &json[1..json.len() - 1];
    let parts = inside.split(|c| {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        matches!(c, ',' | ':') && depth == 0 && !quoted
    });
    parts.map(str::trim).filter(|s| !s.is_empty()).collect()
}

/// Returns the value of a key in a JSON object.
fn member<'a>(object: &'a str, key: &str) -> Result<&'a str, String> {
    items(object)
        .chunks_exact(2)
        .find(|pair| pair[0].trim_matches('"') == key)
        .map(|pair| pair[1])
        .ok_or_else(|| format!("the request has no {key:?}"))
}

/// Each line of stdin asks for some games, and gets one line with their scores.
fn main() -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let line = line?;
        let request = line.trim();
        let weights = member(request, "weights")?;
        let w = Weights {
            size: member(weights, "size")?.parse()?,
            room: member(weights, "room")?.parse()?,
            left: member(weights, "left")?.parse()?,
        };
        let mut scores = Vec::new();
        for seed in items(member(request, "seeds")?) {
            scores.push(play(&w, seed.parse()?));
        }
        let id = member(request, "id")?;
        println!(r#"{{"id": {id}, "scores": {scores:?}}}"#);
    }
    Ok(())
}
