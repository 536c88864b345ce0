#include <base/rdg-secrets.h>
#include <model/rdg-profile-build-private.h>
#include <model/rdg-profile-contents.h>
#include <ridgeline.h>

static void
test_masked (void)
{
  static const char *const cases[][2] = {
    { "API_KEY=a ./train --hf-token=b --password c --steps 5",
      "API_KEY=*** ./train --hf-token=*** --password *** --steps 5" },
    { "./a --password 1234 --db_pass x wandb.key=y", "./a --password *** --db_pass *** wandb.key=***" },
    { "AWS_SECRET_ACCESS_KEY=a/b+c HF_TOKEN2=x MYSQL_PWD=y ./a",
      "AWS_SECRET_ACCESS_KEY=*** HF_TOKEN2=*** MYSQL_PWD=*** ./a" },
    { "./a --authToken -x -Dclient.secret=y --env=GH_PAT=z",
      "./a --authToken *** -Dclient.secret=*** --env=GH_PAT=***" },
    { "./a --password 'b c' --token=\"d \\\" e\" f", "./a --password '***' --token=\"***\" f" },
    { "./a '--password=b c' --token d\\ e f", "./a '--password=***' --token *** f" },
    { "sh -c 'TOKEN=a ./b --key c'", "sh -c 'TOKEN=*** ./b --key ***'" },
    { "[\"./a\", \"--api-key\", \"b\", \"-n\", \"3\"]", "[\"./a\", \"--api-key\", \"***\", \"-n\", \"3\"]" },
    { "./a --config '{\"api_key\": \"b\", \"n\": 3}'", "./a --config '{\"api_key\": \"***\", \"n\": 3}'" },
    { "curl -H 'Authorization: Bearer a' -u me:b x", "curl -H 'Authorization: Bearer ***' -u me:*** x" },
    { "curl -H X-Api-Key: a x", "curl -H X-Api-Key: *** x" },
    { "curl -H Token: a x", "curl -H Token: *** x" },
    { "./a Cookie: a Token: 0123456789abcdef0123 x", "./a Cookie: *** Token: *** x" },
    { "./a HF_TOKEN: b", "./a HF_TOKEN: ***" },
    { "eyJhbGciOiJIUzI1NiJ9.eyJtYWRlIjoidXAifQ.M4DEUP9madeUP2MADEup7", "***" },
    { "https://me:a@host/x@y redis://:b@host:1", "https://me:***@host/x@y redis://:***@host:1" },
    { "s3://me:a/b@c@host/x", "s3://me:***@host/x" },
    { "https://0123456789abcdef0123@host/x", "https://***@host/x" },
    { "https://host/x?n=1&sig=a%3D&m=2", "https://host/x?n=1&sig=***&m=2" },
    { "train.py hf_MadeUpMadeUpMadeUpMadeUp 5", "train.py *** 5" },
    { "app login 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", "app login ***" },
    { "Authorization: Bearer M4DEUP9madeUP2MADEup7", "Authorization: Bearer ***" },
    { "./a --token-value 0123456789abcdef0123", "./a --token-value ***" },
    { "./a --password 'never closed", "./a --password '***" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *masked = rdg_mask_secrets (cases[i][0]);

    g_assert_cmpstr (masked, ==, cases[i][1]);
    g_assert_null (rdg_mask_secrets (masked));
  }
}

static void
test_left_alone (void)
{
  static const char *const cases[] = {
    "./serve --max-tokens 512 --tokenizer meta/llama --eos-token </s> --moe-token-dispatcher-type alltoall",
    "./a --json-key text --token-file /run/token --use-auth-token --steps 5 --password",
    "Render Pass: Shadows",
    "Render Pass: shadow.map",
    "RenderPass: g-buffer/depth",
    "Decode Token: prefill",
    "hf_DistilBertForMaskedLM.forward",
    "hf_DistilBertForMaskedLM",
    "hf_T5ForConditionalGeneration_forward_pass",
    "TOKENIZERS_PARALLELISM=false PWD=/home/me ./a hf_llama_3_70b_instruct_fp8",
    "docker run -u 1000:1000 ssh://git@host/x https://host:8080/x@y http://[::1]:80/x@y",
    "decode token=17 / num_tokens=512",
    "jit(f)/random_bits[key=threefry]",
    "key == 1.5",
    "{\"key\": \"loads\"}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (rdg_mask_secrets (cases[i]), ==, NULL);
}

static void
test_any_reader (void)
{
  g_autoptr (RdgProfile) profile = rdg_profile_new ("run");

  rdg_profile_add_fact (profile, "job", "Job", "./a --token b");
  rdg_profile_warn (profile, "“%s” ended early", "./a --token c -n 1");
  g_assert_cmpstr (rdg_profile_get_fact (profile, 0)->text, ==, "./a --token ***");
  g_assert_cmpstr (rdg_profile_get_warning (profile, 0), ==, "“./a --token *** -n 1” ended early");
  g_assert_cmpstr (rdg_profile_find_unmasked (profile, "./a --token ***"), ==, "./a --token b");
  g_assert_null (rdg_profile_find_unmasked (profile, "run"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/secrets/masked", test_masked);
  g_test_add_func ("/secrets/left-alone", test_left_alone);
  g_test_add_func ("/secrets/any-reader", test_any_reader);
  return g_test_run ();
}
