/* The answer to one record's inputs. */
#ifndef AGLAR_CLI_KAT_COMPUTE_H
#define AGLAR_CLI_KAT_COMPUTE_H

#include "cli/kat/model.h"

/* The tag's bytes: as many as the record has, if the subject allows that, and else all. */
size_t kat_tag_len(const kat_subject *subject, const kat_record *record);

/* The answer's length for these inputs. An XOF takes it from the record, if that tells. */
size_t kat_answer_len(const kat_subject *subject, const kat_record *record);

/* The first input that the subject cannot take, or KAT_FIELDS. */
kat_field kat_unfit_input(const kat_subject *subject, const kat_record *record);

/* The nonce after any masking, for inputs that fit. */
void kat_masked_nonce(const kat_subject *subject, const kat_record *record, uint8_t *nonce);
bool kat_is_masked(const kat_subject *subject, const kat_record *record);

/* Writes kat_answer_len bytes, into room for AGLAR_MAX_TAG_SIZE more. With no `model` the library
 * does it, unless the record has a partial byte. False if an input is unfit. */
bool kat_compute(const kat_subject *subject, const kat_model *model, const kat_record *record,
                 uint8_t *answer);

/* Opens `sealed`, which stands for the record's CT, into as many bytes. False if it is refused. */
bool kat_decrypt(const kat_subject *subject, const kat_record *record, uint8_t *sealed,
                 uint8_t *plaintext);

#endif
