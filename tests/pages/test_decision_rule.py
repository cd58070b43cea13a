from streamlit.testing.v1 import AppTest

from tests.driving import App


def rule_of(app):
    link = {key: "".join(value) for key, value in app.at.query_params.items()}
    return link.get("decide_by"), link.get("decide_at")


def test_the_matrix_opens_at_a_half_and_hands_over_only_when_asked():
    app = App("confusion_matrix")
    assert app.widget("threshold").value == 0.5
    assert rule_of(app.set(threshold=0.3)) == (None, None)
    assert rule_of(app.click("Decide at threshold")) == ("hand", "0.3")
    assert rule_of(app.set(threshold=0.7)) == ("hand", "0.3")
    assert rule_of(app.tab("The cost of mistakes").click("Decide by these costs"))[0] == "costs"


def test_the_controls_make_the_rule():
    def page():
        import streamlit as st

        from ui.state.settings.decision import rule
        from ui.widgets import decision

        decision.pick_rule()
        st.session_state["rule"] = rule()

    at = AppTest.from_function(page).run()
    assert at.session_state["rule"].basis == "f1"
    at.selectbox(key="decide_by").set_value("recall").run()
    at.number_input(key="find_share").set_value(60).run()
    assert (at.session_state["rule"].basis, at.session_state["rule"].recall) == ("recall", 0.6)
    at.selectbox(key="decide_by").set_value("costs").run()
    at.number_input(key="fn_cost").set_value(500).run()
    assert at.session_state["rule"].costs.false_negative == 500
