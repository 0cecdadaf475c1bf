# Made from parameters.txt. Keep it in that file's folder, where the command runs.
#
# - there is no scenario.txt beside the file: check program.command
# - no training instances are carried over, so the runner gets "none": set program.instances if it needs any
# - weights without an initial configuration start at their first choice, or in the middle of their ranges: set each start to the value in use, since the result is compared with those
game: external

program:
  command: [./target-runner]
  protocol: irace

weights:
  - {name: x, start: 0.5, min: 0, max: 1, step: 0.0001, switch: "--x "}
