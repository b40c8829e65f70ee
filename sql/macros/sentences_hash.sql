-- A fingerprint of a pair's two sentences, which outlasts their rows.
create or replace macro _store.sentences_hash(text, hypothesis) as md5(md5(text) || hypothesis)
