# Made from parameters.txt. Keep it in that file's folder, where the command runs.
#
# - there is no scenario.txt beside the file: check program.command
# - no training instances are carried over, so the runner gets "none": set program.instances if it needs any
# - size is compared as text, as in irace, where "10" comes before "9" and the order of the list does not count
# - tiny is compared with "1e-04", which to irace is none of its values, as it compares text
# - mode is compared as text, as in irace, where "10" comes before "9" and the order of the list does not count
# - weights without an initial configuration start at their first choice, or in the middle of their ranges: set each start to the value in use, since the result is compared with those
# - n starts at 0, so that the start meets the constraints
game: external

program:
  command: [./target-runner]
  protocol: irace

weights:
  - {name: both, choices: [0, 1], start: 0, switch: "--both ", when: 'size * n > 12 && (n not in [1, 2, 3] || mode in ["c d", "B"] && (size != 10 || mode == "a"))'}
  - {name: mode, choices: [a, b, "c d", B], start: a, switch: "--mode "}
  - {name: size, choices: [2, 9, 10], ordered: true, start: 9, switch: "--size ", when: 'mode != "a"'}
  - {name: text, choices: ["1.0", "2.50", "3"], start: "1.0", switch: "--text ", when: 'size == 9'}
  - {name: "n", start: 0, min: -3, max: 6, type: int, switch: "-n ", when: 'mode in ["a", "b"] || size == 10'}
  - {name: rate, start: 0.5, min: 0, max: 1, step: 0.01, switch: "--rate ", when: 'n not in [1, 2, 3] || mode in ["c d", "B"] && (size != 10 || mode == "a")'}
  - {name: in, choices: ["TRUE", "FALSE"], start: "TRUE", switch: "--in ", when: '(n > 0 || rate < 0.5) && (n <= 0 || rate >= 0.5)'}
  - {name: "2nd", choices: [x], fixed: x, switch: "--second ", when: '$env["in.range"] == 1'}
  - {name: in.range, choices: [0, 1], start: 0, switch: "--range ", when: '(size != 9 || mode == "a") && (text != "3" || size != 9 || mode == "a")'}
  - {name: same, start: 2, min: 0, max: 3, type: int, switch: "--same ", when: 'both == 0 && $env["in.range"] == 0 || both == 1 && $env["in.range"] == 1 || $env["in"] == "TRUE"'}
  - {name: half, start: 3, min: -1, max: 11, type: int, switch: "--half ", when: '(mode in ["a", "b"] || size == 10) && (n not in [1, 2, 3] || mode in ["c d", "B"] && (size != 10 || mode == "a"))'}
  - {name: tenth, start: 0.75, min: 0, max: 2.5, step: 0.01, switch: "--tenth ", when: '(n - 2 * floor(n / 2) == 0 || $env["in.range"] == 1) && (mode in ["a", "b"] || size == 10)'}
  - {name: tiny, choices: [0, 0.0001, 0.5], start: 0, switch: "--tiny "}
  - {name: scale, start: 1, min: 0.01, max: 100, scale: log, step: 0.01, switch: "--scale ", when: 'tiny == 0.5 || mode == "c d"'}

constraints:
  - 'half >= max(floor(n / 2), 0) + min(ceil(n / 2), 0)'
  - 'half <= max(n, 1) + (ceil((rate * 5 - 0.5) / 2) + floor((rate * 5 + 0.5) / 2))'
  - 'tenth <= (n / 4) + 1'
  - '!(mode == "a" && n > 1)'
  - '!((size == 9 || mode == "a") && scale > 10)'
  - '!(half + same >= 7)'
  - '!(n in [1, 2, 3] && tiny == 0)'
