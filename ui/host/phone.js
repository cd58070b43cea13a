// On a phone the sidebar covers the page, so it closes once a page or an option is picked in it.
if (!window.foldwisePhone) {
  window.foldwisePhone = matchMedia("(max-width: 767px)");
  const inSidebar = (selector) => document.querySelector(`[data-testid=stSidebar] ${selector}`);
  const RERUN = 600; // milliseconds for the sidebar to answer the choice

  const close = () => {
    const asksForMore = inSidebar("[data-testid=stBaseButton-primary]");
    const isOpen = inSidebar("*").getBoundingClientRect().right > 0;
    if (isOpen && !asksForMore) inSidebar("[data-testid=stSidebarCollapseButton] button")?.click();
  };
  const onChoice = ({ target }) => {
    const isOption = target.closest("[role=option]") && inSidebar("[data-testid=stSelectbox] [aria-expanded=true]");
    const isPage = target.closest("[data-testid=stSidebarNavLink]");
    if (window.foldwisePhone.matches && (isOption || isPage)) setTimeout(close, isOption ? RERUN : 0);
  };
  document.addEventListener("pointerup", onChoice, true);
}
