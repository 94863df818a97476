/* Intel's IPsec library on short packets, for comparison. */
#include <intel-ipsec-mb.h>

#include <memory>

#include "packets.h"

namespace
{

constexpr size_t nonce_size = 12, tag_size = 16;

using Manager = std::unique_ptr<IMB_MGR, decltype(&free_mb_mgr)>;

Manager make_manager()
{
    Manager manager(alloc_mb_mgr(0), free_mb_mgr);
    init_mb_mgr_auto(manager.get(), nullptr);
    return manager;
}

/* With `new_keys`, each packet pays for its key's set-up. Otherwise all the expanded keys are kept.
 */
void gcm(benchmark::State &state, bool new_keys)
{
    Packets packets(state);
    const Manager manager = make_manager();
    std::vector<gcm_key_data> expanded(Packets::count);
    gcm_context_data context;

    for (size_t i = 0; i < Packets::count; i++) {
        IMB_AES128_GCM_PRE(manager, packets.all[i].key, &expanded[i]);
    }
    Packets::measure(state, [&] {
        for (size_t i = 0; i < Packets::count; i++) {
            Packets::Packet &p = packets.all[i];
            gcm_key_data *key = &expanded[new_keys ? 0 : i];

            if (new_keys) {
                IMB_AES128_GCM_PRE(manager, p.key, key);
            }
            IMB_AES128_GCM_ENC(manager, key, &context, p.sealed, p.data, p.size, p.nonce, p.nonce,
                               Packets::header_size, p.sealed + p.size, tag_size);
        }
        return imb_get_errno(manager.get()) == 0;
    });
}

bool chacha_seal(IMB_MGR *manager, Packets::Packet &p)
{
    IMB_JOB *job = IMB_GET_NEXT_JOB(manager);

    job->cipher_mode = IMB_CIPHER_CHACHA20_POLY1305;
    job->hash_alg = IMB_AUTH_CHACHA20_POLY1305;
    job->cipher_direction = IMB_DIR_ENCRYPT;
    job->chain_order = IMB_ORDER_HASH_CIPHER;
    job->enc_keys = job->dec_keys = p.key;
    job->key_len_in_bytes = sizeof p.key;
    job->src = p.data;
    job->dst = p.sealed;
    job->cipher_start_src_offset_in_bytes = job->hash_start_src_offset_in_bytes = 0;
    job->msg_len_to_cipher_in_bytes = job->msg_len_to_hash_in_bytes = p.size;
    job->iv = p.nonce;
    job->u.CHACHA20_POLY1305.aad = p.nonce;
    job->iv_len_in_bytes = nonce_size;
    job->u.CHACHA20_POLY1305.aad_len_in_bytes = Packets::header_size;
    job->auth_tag_output = p.sealed + p.size;
    job->auth_tag_output_len_in_bytes = tag_size;
    job = IMB_SUBMIT_JOB(manager);
    return job != nullptr && job->status == IMB_STATUS_COMPLETED;
}

void chacha(benchmark::State &state)
{
    Packets packets(state);
    const Manager manager = make_manager();

    Packets::measure(state, [&] {
        bool ok = true;
        for (Packets::Packet &packet : packets.all) {
            ok &= chacha_seal(manager.get(), packet);
        }
        return ok;
    });
}

[[maybe_unused]] const bool registered = [] {
    using benchmark::State;
    benchmark::AddCustomContext("ipsec-mb", imb_get_version_str());
    add_packet_sizes("ipsec-mb-aes-128-gcm/seal-packets", [](State &s) { gcm(s, true); });
    add_packet_sizes("ipsec-mb-aes-128-gcm/seal-packets-kept-keys",
                     [](State &s) { gcm(s, false); });
    add_packet_sizes("ipsec-mb-chacha20-poly1305/seal-packets", chacha);
    return true;
}();

} // namespace
