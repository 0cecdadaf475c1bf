# irace from the start weights, with the t-test, since the aim is a mean score.
# An instance is a block of seeds, so that the budget makes 1,000 experiments,
# or 2,000 where irace needs more for so many weights.
# The protocol is in ../peer.go.
suppressPackageStartupMessages(library(irace))

arguments <- commandArgs(trailingOnly = TRUE)
budget <- as.integer(arguments[1])
start <- as.numeric(strsplit(arguments[3], ",")[[1]])
axes <- paste0("x", seq_along(start))
experiments <- if (length(start) < 64) 1000L else 2000L
games <- budget %/% experiments
replies <- file("stdin", open = "r")

point_text <- function(configuration) paste(unlist(configuration[axes]), collapse = ",")

# One request for each instance among the experiments.
play_all <- function(batch, ...) {
  instances <- vapply(batch, function(e) as.integer(e$instance), 0L)
  costs <- numeric(length(batch))
  for (instance in unique(instances)) {
    chosen <- instances == instance
    points <- vapply(batch[chosen], function(e) point_text(e$configuration), "")
    cat("play", sprintf("%d %d", (instance - 1L) * games, games), points, "\n")
    flush(stdout())
    costs[chosen] <- -scan(text = readLines(replies, n = 1), quiet = TRUE)
  }
  lapply(costs, function(cost) list(cost = cost))
}

elites <- irace(scenario = list(
  parameters = readParameters(text = paste(axes, '"" r (0, 1)', collapse = "\n")),
  initConfigurations = as.data.frame(as.list(setNames(round(start, 4), axes))),
  instances = seq_len(experiments), maxExperiments = experiments, testType = "t-test",
  targetRunner = function(experiment, scenario) play_all(list(experiment))[[1]],
  targetRunnerParallel = play_all,
  seed = as.integer(arguments[2]), logFile = "", quiet = TRUE
))
cat("answer ", point_text(elites[1, ]), "\n", sep = "")
