# irace from the start weights, with the t-test, since the aim is a mean score.
# An instance is a block of seeds, so that the budget makes as many experiments
# as the variant says, or twice that where irace needs more for so many weights.
# The protocol is in ../peer.go.
suppressPackageStartupMessages(library(irace))

input <- file("stdin", open = "r")

# An option is named by its coordinate.
option_text <- function(k, options) sprintf("%.6f", (k + 0.5) / options)

read_task <- function(line) {
  words <- strsplit(line, " ")[[1]]
  numbers <- lapply(strsplit(words[5:8], ","), as.numeric)
  list(
    budget = as.integer(words[1]), seed = as.integer(words[2]), experiments = as.integer(words[4]),
    start = numbers[[1]], options = numbers[[2]], parents = numbers[[3]] + 1, needed = numbers[[4]],
    axes = paste0("x", seq_along(numbers[[1]]))
  )
}

parameter_line <- function(axis, task) {
  options <- task$options[axis]
  parent <- task$parents[axis]
  kind <- if (options) sprintf("c (%s)", toString(option_text(seq_len(options) - 1, options))) else "r (0, 1)"
  condition <- if (parent) sprintf('| x%d == "%s"', parent, option_text(task$needed[axis], task$options[parent]))
  paste(task$axes[axis], '""', kind, condition)
}

start_value <- function(axis, task) {
  chosen <- floor(task$start * task$options)
  parent <- task$parents[axis]
  if (parent && chosen[parent] != task$needed[axis]) return(NA_real_)
  if (task$options[axis]) option_text(chosen[axis], task$options[axis]) else round(task$start[axis], 4)
}

point_text <- function(configuration, task) {
  point <- unlist(configuration[task$axes])
  paste(ifelse(is.na(point), task$start, point), collapse = ",")
}

# One request for each instance among the experiments.
play <- function(batch, games, task) {
  instances <- vapply(batch, function(e) as.integer(e$instance), 0L)
  costs <- numeric(length(batch))
  for (instance in unique(instances)) {
    chosen <- instances == instance
    points <- vapply(batch[chosen], function(e) point_text(e$configuration, task), "")
    cat("play", sprintf("%d %d", (instance - 1L) * games, games), points, "\n")
    flush(stdout())
    costs[chosen] <- -scan(text = readLines(input, n = 1), quiet = TRUE)
  }
  lapply(costs, function(cost) list(cost = cost))
}

tune <- function(task) {
  places <- seq_along(task$axes)
  experiments <- min(task$budget, task$experiments * if (length(places) < 64) 1L else 2L)
  games <- task$budget %/% experiments
  scenario <- list(
    parameters = readParameters(text = paste(vapply(places, parameter_line, "", task), collapse = "\n")),
    initConfigurations = as.data.frame(setNames(lapply(places, start_value, task), task$axes)),
    instances = seq_len(experiments), maxExperiments = experiments, testType = "t-test",
    targetRunner = function(experiment, scenario) play(list(experiment), games, task)[[1]],
    targetRunnerParallel = function(batch, ...) play(batch, games, task),
    seed = task$seed, logFile = "", quiet = TRUE
  )
  # By default irace refuses so few experiments. Shorter races with fewer elites fit.
  if (experiments < 1000) {
    scenario <- c(scenario, list(mu = 3, firstTest = 3, minNbSurvival = 2, nbIterations = min(2 + experiments %/% 100, 5)))
  }
  point_text(irace(scenario = scenario)[1, ], task)
}

while (length(line <- readLines(input, n = 1))) {
  answer <- tune(read_task(line))
  cat("answer ", answer, "\n", sep = "")
  flush(stdout())
}
