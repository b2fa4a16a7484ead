"""CSV, TSV, Quizlet's export and Anki's text export."""
