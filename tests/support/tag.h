#pragma once

/* What generated IDs end in after dio_document_seed_ids (document, ""), which the fixtures call. */
#define TAG "_b0b0b"
