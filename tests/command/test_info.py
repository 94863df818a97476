def test_info_lists_the_portable_back_end(aglar):
    assert "c" in aglar.facts["Back ends"].split()
