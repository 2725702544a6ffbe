"""Models that tag articles, and models of similar articles."""

NAMES = {
    "svm-tagger": "svm_tagger:SvmTagger",
    "subword-tagger": "subword_tagger:SubwordTagger",
    "encoder-tagger": "encoder_tagger:EncoderTagger",
    "stack-tagger": "stack_tagger:StackTagger",
    "tfidf-similarity": "tfidf_similarity:TfidfSimilarity",
    "autoencoder-similarity": "autoencoder:AutoencoderSimilarity",
    "mean-word-vectors": "mean_word_vectors:MeanWordVectors",
    "paragraph-vectors": "paragraph_vectors:ParagraphVectors",
    "triplet-cnn": "triplet_cnn:TripletCnn",
    "encoder-similarity": "encoder_similarity:EncoderSimilarity",
    "blend-similarity": "blend_similarity:BlendSimilarity",
}
