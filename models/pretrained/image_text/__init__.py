"""Pictures and captions as vectors in one space (EX_12_2), with SigLIP or with CLIP."""
