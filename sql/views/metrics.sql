-- One row is a run with its metrics, as `toolkit eval` prints them.
--
-- n: The labelled pairs that the run covers.
-- accuracy: The share of right decisions, counted on `classes` classes.
-- accuracy_low: The lower end of its 95% Wilson interval.
-- accuracy_high: The upper end.
-- cws: The confidence-weighted score.
-- average_precision: Of the entailed pairs, ranked by score.
-- precision: Of the label entailment.
-- recall: Of the label entailment.
-- f1: Of the label entailment.
-- tp: Entailed pairs that it calls entailed.
-- fp: Other pairs that it calls entailed.
-- fn: Entailed pairs that it does not call entailed.
-- tn: Other pairs that it answers, and does not call entailed.
-- n_in_training: The pairs that the system was trained on.
-- coverage: The share of the dataset's pairs that the run covers.
-- signature: What produced the run.
-- answered: The share of the pairs with an answer.
-- classes: 3 if both the run and the gold labels are three-way, else 2. Compare like with like.
-- accuracy_two_way: Accuracy on entailment against the rest, by which any two runs compare.
-- macro_f1: The mean of the classes' F1.
-- mcc: Matthews correlation coefficient.
-- balanced_accuracy: The mean of the gold classes' recall.
-- auc: The area under the ROC curve of score, for entailment; null for a run without scores.
-- n_corrected: The pairs whose gold label is corrected.
-- js_distance: The mean Jensen-Shannon distance of its probabilities from the pairs' votes.
-- errors_agreed: Its errors on pairs where four in five votes agree; null without votes.
-- errors_disputed: Its errors on the other pairs that have votes.
-- outdated: Whether the run's inputs or the toolkit's rules have changed since it was scored.
-- n_truncated: The pairs that were cut to fit a model.
-- false_supported: In a set of answers, the share of the unsupported ones that pass.
-- true_flagged: The share of the supported answers with a claim that is contradicted or not found.
-- claim_auc: As auc, over claims. A claim is false if a gold span overlaps it.
-- span_precision: The share of the characters that it marks which lie in gold spans.
-- span_recall: The share of the gold spans' characters that it marks.
-- span_f1: The harmonic mean of span_precision and span_recall.
-- span_n: The answers whose gold spans are known, which claim_auc and the span measures count.
select
    system,
    dataset,
    n,
    accuracy,
    accuracy_low,
    accuracy_high,
    cws,
    average_precision,
    precision,
    recall,
    f1,
    tp,
    fp,
    fn,
    tn,
    n_in_training,
    coverage,
    signature,
    answered,
    classes,
    accuracy_two_way,
    macro_f1,
    mcc,
    balanced_accuracy,
    auc,
    n_corrected,
    js_distance,
    errors_agreed,
    errors_disputed,
    outdated,
    n_truncated,
    false_supported,
    true_flagged,
    claim_auc,
    span_precision,
    span_recall,
    span_f1,
    span_n
from _store.summary(null, null, null, null::varchar[], null, false, false, null)
