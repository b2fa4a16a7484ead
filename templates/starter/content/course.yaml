
# Students' progress is kept under the id, so leave it as it is once the site is in use.

macros:
  \E: \mathbb{E}

# For a science course: work to significant figures instead of 2 decimal places.
# conventions: {figures: 3}

exam:
  # date: 2030-06-01
  minutes: 10
  mcqs: {count: 3}
  problems: {count: 1}
