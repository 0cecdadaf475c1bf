# Made from parameters.txt. Keep it in that file's folder, where the command runs.
#
# - there is no scenario.txt beside the file: check program.command, and set program.instances if the runner needs any
# - weights without an initial configuration start in the middle of their ranges: set each start to the value in use, since the result is compared with those
game: external

program:
  command: [./target-runner]
  protocol: irace

weights:
  - {name: x, start: 0.5, min: 0, max: 1, switch: "--x "}
