<?xml version="1.0" encoding="UTF-8"?>
<navigation>
  <graph version="1" sector="level" method="polygon" agent="default" up="y" units-per-metre="1" generator="navbake" hash="192e167f2d63c4afeb4775d2dc601c4f">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="cost.climb-factor" value="2"/>
    <setting name="cost.crouch-factor" value="2"/>
    <setting name="cost.door" value="2"/>
    <setting name="cost.drop" value="1"/>
    <setting name="cost.fly-factor" value="1.5"/>
    <setting name="cost.jump" value="3"/>
    <setting name="cost.ladder" value="2"/>
    <setting name="cost.lift" value="5"/>
    <setting name="cost.move" value="8"/>
    <setting name="cost.pad" value="1"/>
    <setting name="cost.rope" value="4"/>
    <setting name="cost.swim" value="4"/>
    <setting name="cost.swim-factor" value="3"/>
    <setting name="cost.teleport" value="1"/>
    <setting name="cost.vault" value="2"/>
    <setting name="cost.wade-factor" value="2"/>
    <setting name="cover.on" value="true"/>
    <setting name="cover.spacing" value="2"/>
    <setting name="drop.automatic" value="true"/>
    <setting name="fly.ceiling" value="8"/>
    <setting name="fly.max-points" value="2e+06"/>
    <setting name="fly.range" value="30"/>
    <setting name="fly.spacing" value="2"/>
    <setting name="grenade.blast" value="4"/>
    <setting name="grenade.most" value="6"/>
    <setting name="grenade.radius" value="0.05"/>
    <setting name="grenade.range" value="20"/>
    <setting name="grenade.rebound" value="0.5"/>
    <setting name="grenade.spacing" value="2"/>
    <setting name="grenade.speed" value="14"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="jump.automatic" value="true"/>
    <setting name="ladder.reach" value="0.6"/>
    <setting name="link-ratio" value="1.5"/>
    <setting name="link-saving" value="5"/>
    <setting name="link-spacing" value="1"/>
    <setting name="rope.reach" value="0.6"/>
    <setting name="sight.max-pairs" value="5e+07"/>
    <setting name="sight.on" value="false"/>
    <setting name="sight.range" value="30"/>
    <setting name="size.max" value="2"/>
    <setting name="size.max-headroom" value="4"/>
    <setting name="swim.max-distance" value="60"/>
    <setting name="widen.max" value="2"/>
    <input name="level" value="91f2f3c474795965870b47277e523749"/>
    <input name="tables" value="57649affc60e5bd8161cae4614304654"/>
    <node id="0" size="2">
      <position x="-3.0029" y="0" z="0"/>
      <polygon><v x="-5.5997" y="0" z="2.5997"/><v x="-0.406" y="0" z="2.5997"/><v x="-0.406" y="0" z="-2.5997"/><v x="-5.5997" y="0" z="-2.5997"/></polygon>
      <edge to="1" type="walk" length="3.098" cost="3.098" size="0.403" headroom="4"/>
      <edge to="2" type="walk" length="3.098" cost="3.098" size="0.403" headroom="4"/>
      <edge to="3" type="door" object="door_1" length="2.5995" cost="4.5995" size="0.722" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="1" size="0.403">
      <position x="-0.4033" y="0" z="1.6853"/>
      <polygon><v x="-0.406" y="0" z="2.5997"/><v x="-0.4007" y="0" z="2.5997"/><v x="-0.4007" y="0" z="0.7735"/><v x="-0.406" y="0" z="0.7682"/></polygon>
      <edge to="0" type="walk" length="3.098" cost="3.098" size="0.403" headroom="4"/>
      <edge to="3" type="door" object="door_1" length="1.6853" cost="3.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="2" size="0.403">
      <position x="-0.4033" y="0" z="-1.6853"/>
      <polygon><v x="-0.4007" y="0" z="-0.7735"/><v x="-0.4007" y="0" z="-2.5997"/><v x="-0.406" y="0" z="-2.5997"/><v x="-0.406" y="0" z="-0.7682"/></polygon>
      <edge to="0" type="walk" length="3.098" cost="3.098" size="0.403" headroom="4"/>
      <edge to="3" type="door" object="door_1" length="1.6853" cost="3.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="3" size="0.722" ground="door">
      <position x="-0.4033" y="0" z="0"/>
      <polygon><v x="-0.4007" y="0" z="0.7735"/><v x="-0.4007" y="0" z="0.4339"/><v x="-0.4007" y="0" z="-0.4339"/><v x="-0.4007" y="0" z="-0.7735"/><v x="-0.406" y="0" z="-0.7682"/><v x="-0.406" y="0" z="0.7682"/></polygon>
      <edge to="0" type="door" object="door_1" length="2.5995" cost="2.5995" size="0.722" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="1" type="door" object="door_1" length="1.6853" cost="1.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="2" type="door" object="door_1" length="1.6853" cost="1.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="4" type="door" object="door_1" length="0.1055" cost="0.1055" size="0.669" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="4" size="0.669" ground="door">
      <position x="-0.2979" y="0" z="0"/>
      <polygon><v x="-0.4007" y="0" z="0.4339"/><v x="-0.1661" y="0" z="0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.4007" y="0" z="-0.4339"/></polygon>
      <edge to="3" type="door" object="door_1" length="0.1055" cost="0.1055" size="0.669" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="5" type="door" object="door_1" length="0.3729" cost="0.3729" size="0.524" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="5" size="0.524" ground="door">
      <position x="0.0664" y="0" z="0.0797"/>
      <polygon><v x="0.1661" y="0" z="0.1993"/><v x="0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="0.1993"/></polygon>
      <edge to="4" type="door" object="door_1" length="0.3729" cost="0.3729" size="0.524" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="6" type="door" object="door_1" length="0.2448" cost="0.2448" size="0.524" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="6" size="0.669" ground="door">
      <position x="0.2979" y="0" z="0"/>
      <polygon><v x="0.1661" y="0" z="-0.1993"/><v x="0.1661" y="0" z="0.1993"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="-0.4339"/></polygon>
      <edge to="5" type="door" object="door_1" length="0.2448" cost="0.2448" size="0.524" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="7" type="door" object="door_1" length="0.1055" cost="0.1055" size="0.669" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="7" size="0.722" ground="door">
      <position x="0.4033" y="0" z="0"/>
      <polygon><v x="0.4007" y="0" z="-0.4339"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="0.7735"/><v x="0.406" y="0" z="0.7682"/><v x="0.406" y="0" z="-0.7682"/><v x="0.4007" y="0" z="-0.7735"/></polygon>
      <edge to="6" type="door" object="door_1" length="0.1055" cost="0.1055" size="0.669" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="8" type="door" object="door_1" length="1.6853" cost="1.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="9" type="door" object="door_1" length="1.6853" cost="1.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="10" type="door" object="door_1" length="0.7997" cost="0.7997" size="0.722" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="8" size="0.403">
      <position x="0.4033" y="0" z="1.6853"/>
      <polygon><v x="0.4007" y="0" z="0.7735"/><v x="0.4007" y="0" z="2.5997"/><v x="0.406" y="0" z="2.5997"/><v x="0.406" y="0" z="0.7682"/></polygon>
      <edge to="7" type="door" object="door_1" length="1.6853" cost="3.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="10" type="walk" length="1.8654" cost="1.8654" size="0.403" headroom="4"/>
    </node>
    <node id="9" size="0.403">
      <position x="0.4033" y="0" z="-1.6853"/>
      <polygon><v x="0.406" y="0" z="-0.7682"/><v x="0.406" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-0.7735"/></polygon>
      <edge to="7" type="door" object="door_1" length="1.6853" cost="3.6853" size="0.403" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="10" type="walk" length="1.8654" cost="1.8654" size="0.403" headroom="4"/>
    </node>
    <node id="10" size="1.344">
      <position x="1.203" y="0" z="0"/>
      <polygon><v x="0.406" y="0" z="2.5997"/><v x="2" y="0" z="2.5997"/><v x="2" y="0" z="-2.5997"/><v x="0.406" y="0" z="-2.5997"/></polygon>
      <edge to="7" type="door" object="door_1" length="0.7997" cost="2.7997" size="0.722" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="8" type="walk" length="1.8654" cost="1.8654" size="0.403" headroom="4"/>
      <edge to="9" type="walk" length="1.8654" cost="1.8654" size="0.403" headroom="4"/>
      <edge to="11" type="walk" length="1.797" cost="3.797" size="1.344" headroom="4"/>
    </node>
    <node id="11" size="2" area="mud" multiplier="3">
      <position x="3" y="0" z="0"/>
      <polygon><v x="2" y="0" z="2.5997"/><v x="4" y="0" z="2.5997"/><v x="4" y="0" z="-2.5997"/><v x="2" y="0" z="-2.5997"/></polygon>
      <edge to="10" type="walk" length="1.797" cost="3.797" size="1.344" headroom="4"/>
      <edge to="12" type="walk" length="1.7999" cost="3.7999" size="1.2" headroom="4"/>
    </node>
    <node id="12" size="1.2">
      <position x="4.7999" y="0" z="0"/>
      <polygon><v x="4" y="0" z="2.5997"/><v x="5.5997" y="0" z="2.5997"/><v x="5.5997" y="0" z="-2.5997"/><v x="4" y="0" z="-2.5997"/></polygon>
      <edge to="11" type="walk" length="1.7999" cost="3.7999" size="1.2" headroom="4"/>
    </node>
    <boundary>
      <ledge from="-6,0,3" to="6,0,3"/>
      <ledge from="-6,0,-3" to="-6,0,3"/>
      <wall from="0,0,3" to="0,0,0.6"/>
      <wall from="0,0,0.6" to="0,0,3"/>
      <wall from="0,0,-0.6" to="0,0,-3"/>
      <wall from="0,0,-3" to="0,0,-0.6"/>
      <ledge from="6,0,3" to="6,0,-3"/>
      <ledge from="6,0,-3" to="-6,0,-3"/>
    </boundary>
    <cover>
      <spot at="-0.4027,0,1.6866" facing="1,0,0" left="60" right="60" height="full"/>
      <spot at="-0.4027,0,-1.6866" facing="1,0,0" left="60" right="60" height="full"/>
      <spot at="0.4027,0,1.6866" facing="-1,0,0" left="60" right="60" height="full"/>
      <spot at="0.4027,0,-1.6866" facing="-1,0,0" left="60" right="60" height="full"/>
    </cover>
  </graph>
  <graph version="1" sector="level" method="grid" agent="default" up="y" units-per-metre="1" generator="navbake" hash="f1669175a35a2ec662c22ca2a951630b">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="cost.climb-factor" value="2"/>
    <setting name="cost.crouch-factor" value="2"/>
    <setting name="cost.door" value="2"/>
    <setting name="cost.drop" value="1"/>
    <setting name="cost.fly-factor" value="1.5"/>
    <setting name="cost.jump" value="3"/>
    <setting name="cost.ladder" value="2"/>
    <setting name="cost.lift" value="5"/>
    <setting name="cost.move" value="8"/>
    <setting name="cost.pad" value="1"/>
    <setting name="cost.rope" value="4"/>
    <setting name="cost.swim" value="4"/>
    <setting name="cost.swim-factor" value="3"/>
    <setting name="cost.teleport" value="1"/>
    <setting name="cost.vault" value="2"/>
    <setting name="cost.wade-factor" value="2"/>
    <setting name="cover.on" value="true"/>
    <setting name="cover.spacing" value="2"/>
    <setting name="drop.automatic" value="true"/>
    <setting name="fly.ceiling" value="8"/>
    <setting name="fly.max-points" value="2e+06"/>
    <setting name="fly.range" value="30"/>
    <setting name="fly.spacing" value="2"/>
    <setting name="grenade.blast" value="4"/>
    <setting name="grenade.most" value="6"/>
    <setting name="grenade.radius" value="0.05"/>
    <setting name="grenade.range" value="20"/>
    <setting name="grenade.rebound" value="0.5"/>
    <setting name="grenade.spacing" value="2"/>
    <setting name="grenade.speed" value="14"/>
    <setting name="grid.max-nodes" value="5e+06"/>
    <setting name="grid.neighbours" value="8"/>
    <setting name="grid.spacing" value="2"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="jump.automatic" value="true"/>
    <setting name="ladder.reach" value="0.6"/>
    <setting name="link-ratio" value="1.5"/>
    <setting name="link-saving" value="5"/>
    <setting name="link-spacing" value="1"/>
    <setting name="rope.reach" value="0.6"/>
    <setting name="sight.max-pairs" value="5e+07"/>
    <setting name="sight.on" value="false"/>
    <setting name="sight.range" value="30"/>
    <setting name="size.max" value="2"/>
    <setting name="size.max-headroom" value="4"/>
    <setting name="swim.max-distance" value="60"/>
    <setting name="widen.max" value="2"/>
    <input name="level" value="91f2f3c474795965870b47277e523749"/>
    <input name="tables" value="57649affc60e5bd8161cae4614304654"/>
    <node id="0" size="0.999" cell="-2,1" layer="0">
      <position x="-4" y="0" z="2"/>
      <edge to="1" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="3" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="4" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
    </node>
    <node id="1" size="2" cell="-2,0" layer="0">
      <position x="-4" y="0" z="0"/>
      <edge to="0" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="2" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="3" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="4" type="walk" length="2" cost="2" size="2" headroom="4"/>
      <edge to="5" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
    </node>
    <node id="2" size="0.999" cell="-2,-1" layer="0">
      <position x="-4" y="0" z="-2"/>
      <edge to="1" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="4" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="5" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
    </node>
    <node id="3" size="0.999" cell="-1,1" layer="0">
      <position x="-2" y="0" z="2"/>
      <edge to="0" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="1" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="4" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="6" type="walk" length="2.4964" cost="2.4964" size="0.764" headroom="4"/>
    </node>
    <node id="4" size="2" cell="-1,0" layer="0">
      <position x="-2" y="0" z="0"/>
      <edge to="0" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="1" type="walk" length="2" cost="2" size="2" headroom="4"/>
      <edge to="2" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="3" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="5" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="6" type="walk" length="1.494" cost="1.494" size="0.784" headroom="4"/>
    </node>
    <node id="5" size="0.999" cell="-1,-1" layer="0">
      <position x="-2" y="0" z="-2"/>
      <edge to="1" type="walk" length="2.8284" cost="2.8284" size="0.999" headroom="4"/>
      <edge to="2" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="4" type="walk" length="2" cost="2" size="0.999" headroom="4"/>
      <edge to="6" type="walk" length="2.4964" cost="2.4964" size="0.764" headroom="4"/>
    </node>
    <node id="6" size="0.784">
      <position x="-0.506" y="0" z="0"/>
      <edge to="3" type="walk" length="2.4964" cost="2.4964" size="0.764" headroom="4"/>
      <edge to="4" type="walk" length="1.494" cost="1.494" size="0.784" headroom="4"/>
      <edge to="5" type="walk" length="2.4964" cost="2.4964" size="0.764" headroom="4"/>
      <edge to="8" type="door" object="door_1" length="0.506" cost="2.506" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="7" size="0.722">
      <position x="-0.4033" y="0" z="0"/>
      <edge to="8" type="door" object="door_1" length="0.4033" cost="0.4033" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="8" size="0.599">
      <position x="0" y="0" z="0"/>
      <edge to="6" type="door" object="door_1" length="0.506" cost="0.506" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="7" type="door" object="door_1" length="0.4033" cost="0.4033" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="9" type="door" object="door_1" length="0.4033" cost="0.4033" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="10" type="door" object="door_1" length="0.506" cost="0.506" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="9" size="0.722">
      <position x="0.4033" y="0" z="0"/>
      <edge to="8" type="door" object="door_1" length="0.4033" cost="0.4033" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
    </node>
    <node id="10" size="0.784">
      <position x="0.506" y="0" z="0"/>
      <edge to="8" type="door" object="door_1" length="0.506" cost="2.506" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed"></obstacle>
      </edge>
      <edge to="11" type="walk" length="2.4964" cost="2.4965" size="0.764" headroom="4"/>
      <edge to="12" type="walk" length="1.494" cost="1.494" size="0.784" headroom="4"/>
      <edge to="13" type="walk" length="2.4964" cost="2.4965" size="0.764" headroom="4"/>
    </node>
    <node id="11" size="0.999" cell="1,1" layer="0">
      <position x="2" y="0" z="2"/>
      <edge to="10" type="walk" length="2.4964" cost="2.4965" size="0.764" headroom="4"/>
      <edge to="12" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="15" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
    </node>
    <node id="12" size="2" cell="1,0" layer="0">
      <position x="2" y="0" z="0"/>
      <edge to="10" type="walk" length="1.494" cost="1.494" size="0.784" headroom="4"/>
      <edge to="11" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="13" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="14" type="walk" length="1" cost="3" size="2" headroom="4"/>
      <edge to="15" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="2" cost="6" size="2" headroom="4"/>
      <edge to="17" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
    </node>
    <node id="13" size="0.999" cell="1,-1" layer="0">
      <position x="2" y="0" z="-2"/>
      <edge to="10" type="walk" length="2.4964" cost="2.4965" size="0.764" headroom="4"/>
      <edge to="12" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="17" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
    </node>
    <node id="14" size="2" area="mud" multiplier="3">
      <position x="3" y="0" z="0"/>
      <edge to="12" type="walk" length="1" cost="3" size="2" headroom="4"/>
      <edge to="15" type="walk" length="2.2361" cost="6.7082" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="1" cost="3" size="2" headroom="4"/>
    </node>
    <node id="15" size="0.999" cell="2,1" layer="0">
      <position x="4" y="0" z="2"/>
      <edge to="11" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="12" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="14" type="walk" length="2.2361" cost="6.7082" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
    </node>
    <node id="16" size="2" cell="2,0" layer="0">
      <position x="4" y="0" z="0"/>
      <edge to="11" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="12" type="walk" length="2" cost="6" size="2" headroom="4"/>
      <edge to="13" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="14" type="walk" length="1" cost="3" size="2" headroom="4"/>
      <edge to="15" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="17" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
    </node>
    <node id="17" size="0.999" cell="2,-1" layer="0">
      <position x="4" y="0" z="-2"/>
      <edge to="12" type="walk" length="2.8284" cost="8.4853" size="0.999" headroom="4"/>
      <edge to="13" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
      <edge to="16" type="walk" length="2" cost="6" size="0.999" headroom="4"/>
    </node>
    <boundary>
      <ledge from="-6,0,3" to="6,0,3"/>
      <ledge from="-6,0,-3" to="-6,0,3"/>
      <wall from="0,0,3" to="0,0,0.6"/>
      <wall from="0,0,0.6" to="0,0,3"/>
      <wall from="0,0,-0.6" to="0,0,-3"/>
      <wall from="0,0,-3" to="0,0,-0.6"/>
      <ledge from="6,0,3" to="6,0,-3"/>
      <ledge from="6,0,-3" to="-6,0,-3"/>
    </boundary>
    <surface>
      <cell joins="7 12" ground="door"><v x="0.1661" y="0" z="-0.1993"/><v x="0.1661" y="0" z="0.1993"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="-0.4339"/></cell>
      <cell joins="2 3 4 11" ground="door"><v x="-0.4007" y="0" z="0.7735"/><v x="-0.4007" y="0" z="0.4339"/><v x="-0.4007" y="0" z="-0.4339"/><v x="-0.4007" y="0" z="-0.7735"/><v x="-0.406" y="0" z="-0.7682"/><v x="-0.406" y="0" z="0.7682"/></cell>
      <cell joins="4"><v x="-0.4007" y="0" z="-0.7735"/><v x="-0.4007" y="0" z="-2.5997"/><v x="-0.406" y="0" z="-2.5997"/><v x="-0.406" y="0" z="-0.7682"/></cell>
      <cell joins="4"><v x="-0.406" y="0" z="2.5997"/><v x="-0.4007" y="0" z="2.5997"/><v x="-0.4007" y="0" z="0.7735"/><v x="-0.406" y="0" z="0.7682"/></cell>
      <cell><v x="-5.5997" y="0" z="2.5997"/><v x="-0.406" y="0" z="2.5997"/><v x="-0.406" y="0" z="-2.5997"/><v x="-5.5997" y="0" z="-2.5997"/></cell>
      <cell joins="6 10" multiplier="3"><v x="2" y="0" z="2.5997"/><v x="4" y="0" z="2.5997"/><v x="4" y="0" z="-2.5997"/><v x="2" y="0" z="-2.5997"/></cell>
      <cell><v x="4" y="0" z="2.5997"/><v x="5.5997" y="0" z="2.5997"/><v x="5.5997" y="0" z="-2.5997"/><v x="4" y="0" z="-2.5997"/></cell>
      <cell joins="8 9 10" ground="door"><v x="0.4007" y="0" z="-0.4339"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="0.7735"/><v x="0.406" y="0" z="0.7682"/><v x="0.406" y="0" z="-0.7682"/><v x="0.4007" y="0" z="-0.7735"/></cell>
      <cell joins="10"><v x="0.406" y="0" z="-0.7682"/><v x="0.406" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-0.7735"/></cell>
      <cell joins="10"><v x="0.4007" y="0" z="0.7735"/><v x="0.4007" y="0" z="2.5997"/><v x="0.406" y="0" z="2.5997"/><v x="0.406" y="0" z="0.7682"/></cell>
      <cell><v x="0.406" y="0" z="2.5997"/><v x="2" y="0" z="2.5997"/><v x="2" y="0" z="-2.5997"/><v x="0.406" y="0" z="-2.5997"/></cell>
      <cell joins="12" ground="door"><v x="-0.4007" y="0" z="0.4339"/><v x="-0.1661" y="0" z="0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.4007" y="0" z="-0.4339"/></cell>
      <cell ground="door"><v x="0.1661" y="0" z="0.1993"/><v x="0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="0.1993"/></cell>
    </surface>
    <cover>
      <spot at="-0.4027,0,1.6866" facing="1,0,0" left="60" right="60" height="full"/>
      <spot at="-0.4027,0,-1.6866" facing="1,0,0" left="60" right="60" height="full"/>
      <spot at="0.4027,0,1.6866" facing="-1,0,0" left="60" right="60" height="full"/>
      <spot at="0.4027,0,-1.6866" facing="-1,0,0" left="60" right="60" height="full"/>
    </cover>
  </graph>
</navigation>
