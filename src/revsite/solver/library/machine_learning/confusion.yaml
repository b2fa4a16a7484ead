title: Confusion matrix
about: Accuracy, precision, recall and F1 of a classifier with two classes, as shares and not percentages.
inputs:
  tp: {say: the true positives, tex: '\mathrm{TP}', example: 30, check: {test: tp > 0 and tp % 1 == 0, say: Give a count from 1 up. F1 needs a true positive.}}
  fp: {say: the false positives, tex: '\mathrm{FP}', example: 10, check: {test: fp >= 0 and fp % 1 == 0, say: Give a count.}}
  fn: {say: the false negatives, tex: '\mathrm{FN}', example: 20, check: {test: fn >= 0 and fn % 1 == 0, say: Give a count.}}
  tn: {say: the true negatives, tex: '\mathrm{TN}', example: 40, check: {test: tn >= 0 and tn % 1 == 0, say: Give a count.}}
prompt:
  - The table counts a classifier's results on a test set.
  - {task: true, text: 'Find its accuracy, precision $P$, recall $R$ and $F_1$ score. Give each as a number from 0 to 1.'}
show:
  - table: '[[tp, fn], [fp, tn]]'
    rows: [Truly positive, Truly negative]
    columns: [Predicted positive, Predicted negative]
let:
  accuracy:
    expr: (tp + tn)/(tp + fp + fn + tn)
    tex: \text{accuracy}
    say: 'Accuracy: the share of all predictions that are right'
    remark: 'TP and TN are the true positives and negatives. FP are falsely predicted positive, and FN falsely predicted negative.'
    mistakes:
      positives_only: {expr: tp/(tp + fp + fn + tn), label: True negatives left out, say: A true negative is a right prediction too.}
  precision:
    expr: tp/(tp + fp)
    tex: P
    say: 'Precision: the share of predicted positives that are right'
    mistakes:
      swapped:
        expr: tp/(tp + fn)
        label: Precision and recall swapped
        say: Precision divides by all that are predicted positive. Recall divides by all that are truly positive.
  recall:
    expr: tp/(tp + fn)
    tex: R
    say: 'Recall: the share of positive cases that are found'
    mistakes: {swapped: tp/(tp + fp)}
  f1:
    expr: 2*precision*recall/(precision + recall)
    tex: F_1
    say: '$F_1$: the harmonic mean of precision and recall'
    mistakes:
      plain_mean: {expr: (precision + recall)/2, label: Ordinary mean, say: '$F_1$ is the harmonic mean, which is nearer to the smaller of the two.'}
      no_two: {expr: precision*recall/(precision + recall), label: Forgotten factor of 2, say: Multiply by 2. A perfect classifier has $F_1 = 1$.}
ask: [accuracy, precision, recall, f1]
places: 3
vary: {tp: 10..60 step 5, fp: 5..30 step 5, fn: 5..30 step 5, tn: 20..80 step 5}
require: [abs(precision - recall) > 0.1, accuracy > 0.55]
