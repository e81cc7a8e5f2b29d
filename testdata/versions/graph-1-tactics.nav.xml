<?xml version="1.0" encoding="UTF-8"?>
<navigation>
  <graph version="1" sector="level" method="grid" agent="default" up="y" units-per-metre="1" generator="navbake" hash="2265228aece30b08e86a94d3c79f1f9c">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2" fly="true" grenades="true"/>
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
    <setting name="grid.spacing" value="3"/>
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
    <setting name="sight.on" value="true"/>
    <setting name="sight.range" value="30"/>
    <setting name="size.max" value="2"/>
    <setting name="size.max-headroom" value="4"/>
    <setting name="swim.max-distance" value="60"/>
    <setting name="widen.max" value="2"/>
    <input name="level" value="6b48026852fd5a765d6b67cc7fcfedf9"/>
    <node id="0" size="0.999" cell="-1,0" layer="0" exposure="0.4">
      <position x="-3" y="0" z="0"/>
      <sees nodes="1-2"/>
      <edge to="1" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
      <edge to="2" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
      <edge to="3" type="grenade" kind="lob" length="9.1848" cost="9.1848"><via x="-3" y="1.62" z="0"/><launch x="3.9961" y="5.2145" z="1.8815" time="1.30124"/></edge>
      <edge to="4" type="grenade" kind="lob" length="9.1848" cost="9.1848"><via x="-3" y="1.62" z="0"/><launch x="3.9961" y="5.2145" z="-1.8815" time="1.30124"/></edge>
    </node>
    <node id="1" size="0.551" cell="-1,1" layer="0" nudged="true" exposure="0.6">
      <position x="-2.1999" y="0" z="2.4483"/>
      <sees nodes="2-3"/>
      <edge to="0" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
      <edge to="3" type="walk" length="4.3998" cost="4.3998" size="0.551" headroom="4" exposure="0.8"/>
      <edge to="5" type="grenade" kind="lob" length="8.5581" cost="8.5581"><via x="-2.1999" y="1.62" z="2.4483"/><launch x="4.6255" y="4.1619" z="-2.1779" time="1.12417"/></edge>
    </node>
    <node id="2" size="0.551" cell="-1,-1" layer="0" nudged="true" exposure="0.6">
      <position x="-2.1999" y="0" z="-2.4483"/>
      <sees nodes="4"/>
      <edge to="0" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
      <edge to="4" type="walk" length="4.3998" cost="4.3998" size="0.551" headroom="4" exposure="0.8"/>
      <edge to="5" type="grenade" kind="lob" length="8.5581" cost="8.5581"><via x="-2.1999" y="1.62" z="-2.4483"/><launch x="4.6255" y="4.1619" z="2.1779" time="1.12417"/></edge>
    </node>
    <node id="3" size="0.551" cell="1,1" layer="0" nudged="true" exposure="0.6">
      <position x="2.1999" y="0" z="2.4483"/>
      <sees nodes="4-5"/>
      <edge to="0" type="grenade" kind="lob" length="8.5581" cost="8.5581"><via x="2.1999" y="1.62" z="2.4483"/><launch x="-4.6255" y="4.1619" z="-2.1779" time="1.12417"/></edge>
      <edge to="1" type="walk" length="4.3998" cost="4.3998" size="0.551" headroom="4" exposure="0.8"/>
      <edge to="5" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
    </node>
    <node id="4" size="0.551" cell="1,-1" layer="0" nudged="true" exposure="0.6">
      <position x="2.1999" y="0" z="-2.4483"/>
      <sees nodes="5"/>
      <edge to="0" type="grenade" kind="lob" length="8.5581" cost="8.5581"><via x="2.1999" y="1.62" z="-2.4483"/><launch x="-4.6255" y="4.1619" z="2.1779" time="1.12417"/></edge>
      <edge to="2" type="walk" length="4.3998" cost="4.3998" size="0.551" headroom="4" exposure="0.8"/>
      <edge to="5" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
    </node>
    <node id="5" size="0.999" cell="1,0" layer="0" exposure="0.4">
      <position x="3" y="0" z="0"/>
      <edge to="1" type="grenade" kind="lob" length="9.1848" cost="9.1848"><via x="3" y="1.62" z="0"/><launch x="-3.9961" y="5.2145" z="1.8815" time="1.30124"/></edge>
      <edge to="2" type="grenade" kind="lob" length="9.1848" cost="9.1848"><via x="3" y="1.62" z="0"/><launch x="-3.9961" y="5.2145" z="-1.8815" time="1.30124"/></edge>
      <edge to="3" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
      <edge to="4" type="walk" length="2.5758" cost="2.5758" size="0.551" headroom="4" exposure="0.5"/>
    </node>
    <boundary>
      <ledge from="-4,0,3" to="4,0,3"/>
      <ledge from="-4,0,-3" to="-4,0,3"/>
      <wall from="-0.2,0,1.5" to="-0.2,0,-1.5"/>
      <wall from="-0.2,0,-1.5" to="0.2,0,-1.5"/>
      <wall from="0.2,0,1.5" to="-0.2,0,1.5"/>
      <wall from="0.2,0,-1.5" to="0.2,0,1.5"/>
      <ledge from="4,0,3" to="4,0,-3"/>
      <ledge from="4,0,-3" to="-4,0,-3"/>
    </boundary>
    <surface>
      <cell joins="1 2"><v x="-0.3657" y="0" z="1.9003"/><v x="-0.6003" y="0" z="1.6657"/><v x="-3.5997" y="0" z="2.5997"/></cell>
      <cell joins="7"><v x="-3.5997" y="0" z="2.5997"/><v x="3.5997" y="0" z="2.5997"/><v x="0.3657" y="0" z="1.9003"/><v x="-0.3657" y="0" z="1.9003"/></cell>
      <cell joins="4"><v x="-3.5997" y="0" z="-2.5997"/><v x="-3.5997" y="0" z="2.5997"/><v x="-0.6003" y="0" z="1.6657"/><v x="-0.6003" y="0" z="-1.6657"/></cell>
      <cell joins="4 6"><v x="-3.5997" y="0" z="-2.5997"/><v x="-0.3657" y="0" z="-1.9003"/><v x="0.3657" y="0" z="-1.9003"/><v x="3.5997" y="0" z="-2.5997"/></cell>
      <cell><v x="-3.5997" y="0" z="-2.5997"/><v x="-0.6003" y="0" z="-1.6657"/><v x="-0.3657" y="0" z="-1.9003"/></cell>
      <cell joins="6 7"><v x="3.5997" y="0" z="-2.5997"/><v x="0.6003" y="0" z="-1.6657"/><v x="0.6003" y="0" z="1.6657"/><v x="3.5997" y="0" z="2.5997"/></cell>
      <cell><v x="3.5997" y="0" z="-2.5997"/><v x="0.3657" y="0" z="-1.9003"/><v x="0.6003" y="0" z="-1.6657"/></cell>
      <cell><v x="0.6003" y="0" z="1.6657"/><v x="0.3657" y="0" z="1.9003"/><v x="3.5997" y="0" z="2.5997"/></cell>
    </surface>
    <cover>
      <spot at="-0.6023,0,1.1057" facing="1,0,0" left="75" right="30" height="full" look-right="-0.6023,0,1.7057"/>
      <spot at="-0.6023,0,-1.1057" facing="1,0,0" left="30" right="75" height="full" look-left="-0.6023,0,-1.7057"/>
      <spot at="0,0,1.9023" facing="0,0,-1" left="15" right="15" height="full" look-left="-0.6,0,1.9023" look-right="0.6,0,1.9023"/>
      <spot at="0,0,-1.9023" facing="0,0,1" left="15" right="15" height="full" look-left="0.6,0,-1.9023" look-right="-0.6,0,-1.9023"/>
      <spot at="0.6023,0,1.1057" facing="-1,0,0" left="30" right="75" height="full" look-left="0.6023,0,1.7057"/>
      <spot at="0.6023,0,-1.1057" facing="-1,0,0" left="75" right="30" height="full" look-right="0.6023,0,-1.7057"/>
    </cover>
  </graph>
</navigation>
