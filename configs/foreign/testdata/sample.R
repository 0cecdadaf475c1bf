# Writes configurations that irace samples from a parameter file, with NA for an
# inactive parameter, and after each whether irace forbids it.
lines <- gsub("||", "|", readLines(commandArgs(TRUE)[1]), fixed = TRUE) # irace 4 refuses the || of its own moaco example
parameters <- irace::readParameters(text = lines)
set.seed(1)
# One at a time, since in a batch a rule's min or isTRUE would span all of them.
rows <- lapply(1:200, function(i) {
  row <- irace:::generate_uniform(parameters, 1)
  forbidden <- nrow(irace:::filter_forbidden(row, parameters$forbidden)) == 0
  cbind(as.data.frame(row)[parameters$names], forbidden)
})
write.csv(do.call(rbind, rows), commandArgs(TRUE)[2], row.names = FALSE)
