"""Completing a document's set of items (Galke et al. 2018)."""

NAMES = {
    "co-occurrence": "counting:CoOccurrence",
    "svd": "counting:Svd",
    "title-network": "autoencoders:TitleNetwork",
    "autoencoder": "autoencoders:Autoencoder",
    "adversarial-autoencoder": "autoencoders:AdversarialAutoencoder",
}
